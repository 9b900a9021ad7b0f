target_link_libraries(mcdc_report PUBLIC z3)
