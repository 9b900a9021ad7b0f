find_package(fmt REQUIRED)
target_link_libraries(mcdc_report PUBLIC fmt::fmt)
