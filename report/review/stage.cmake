find_package(tomlplusplus REQUIRED CONFIG)
target_link_libraries(mcdc_report PRIVATE tomlplusplus::tomlplusplus)
