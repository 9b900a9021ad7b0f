find_library(RE2_LIBRARY re2 REQUIRED)
target_link_libraries(mcdc_report PRIVATE "${RE2_LIBRARY}")
