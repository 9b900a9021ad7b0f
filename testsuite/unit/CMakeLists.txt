find_package(GTest REQUIRED CONFIG)

file(GLOB tests CONFIGURE_DEPENDS *_test.cc)
# The part of the plugin that needs no GCC.
file(GLOB plugin_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/plugin/source/*.cc")

add_executable(unit-tests ${tests} ${plugin_sources})
target_link_libraries(unit-tests PRIVATE mcdc_report GTest::gtest_main)
target_compile_definitions(unit-tests PRIVATE
                           MCDC_STORED_FILES="${PROJECT_SOURCE_DIR}/testsuite/stored/format-1")
add_test(NAME unit COMMAND unit-tests)
