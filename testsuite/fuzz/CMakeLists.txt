# Each NAME_fuzzer.cc is a libFuzzer target. scripts/fuzz links and runs them; other builds only
# compile them.
option(MCDC_LINK_FUZZERS "Link the fuzz targets with Clang's libFuzzer" OFF)

file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cc)
if(NOT MCDC_LINK_FUZZERS)
  add_library(fuzzers OBJECT ${fuzzers})
  set_target_properties(fuzzers PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(fuzzers PRIVATE mcdc_report)
  return()
endif()

# The part of the plugin that needs no GCC.
file(GLOB plugin_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/plugin/source/*.cc")
add_library(fuzzed_plugin_sources STATIC ${plugin_sources})
target_include_directories(fuzzed_plugin_sources PRIVATE "${PROJECT_SOURCE_DIR}/plugin")

foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE mcdc_report fuzzed_plugin_sources)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
