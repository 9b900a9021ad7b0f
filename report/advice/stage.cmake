find_package(PkgConfig REQUIRED)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
target_link_libraries(mcdc_report PRIVATE PkgConfig::Z3)
