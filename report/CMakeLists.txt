file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cc)
list(FILTER library_sources EXCLUDE REGEX "/report/cli/[^/]*$")
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cc)

add_library(mcdc_report STATIC ${library_sources})
target_include_directories(mcdc_report PUBLIC . "${PROJECT_SOURCE_DIR}/plugin")
target_compile_definitions(mcdc_report PUBLIC MCDC_VERSION="${PROJECT_VERSION}")

# Commands register themselves, so their objects go straight into the program.
add_executable(gcov-mcdc ${command_sources})
target_link_libraries(gcov-mcdc PRIVATE mcdc_report)

# Each stage states its own libraries and embedded files.
file(GLOB stages CONFIGURE_DEPENDS */stage.cmake)
foreach(stage IN LISTS stages)
  include("${stage}")
endforeach()
