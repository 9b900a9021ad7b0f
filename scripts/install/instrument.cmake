# mcdc_instrument(TARGET... [LEAN])
#
# Compiles the targets with the plugin. The first call adds the targets mcdc-report, which writes
# mcdc/ in the build folder, and mcdc-explain. MCDC_REPORT_OPTIONS adds options to the first.
# Whoever includes this sets the global property MCDC_SOURCES and adds gcov-mcdc::gcov-mcdc.
include("${CMAKE_CURRENT_LIST_DIR}/plugin.cmake")

# Sets the global property MCDC_PLUGIN to an installed plugin that fits, or else has one built.
function(_mcdc_provide_plugin gcc)
  get_target_property(reporter gcov-mcdc::gcov-mcdc IMPORTED_LOCATION)
  execute_process(COMMAND "${reporter}" flags --plugin "${gcc}"
                  OUTPUT_VARIABLE plugin OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT plugin)
    _mcdc_why_unfit("${gcc}" unfit)
    if(unfit)
      message(FATAL_ERROR "mcdc_instrument: ${unfit}")
    endif()
    get_property(sources GLOBAL PROPERTY MCDC_SOURCES)
    _mcdc_add_plugin("${sources}" "${gcc}" "${CMAKE_BINARY_DIR}/mcdc-plugin")
    set(plugin "${CMAKE_BINARY_DIR}/mcdc-plugin/mcdc.so")
  endif()
  set_property(GLOBAL PROPERTY MCDC_PLUGIN "${plugin}")
endfunction()

function(_mcdc_add_report_targets gcc)
  # The compiler's gcov stands beside it, and the reporter looks on PATH.
  cmake_path(GET gcc PARENT_PATH tools)
  set(reporter "${CMAKE_COMMAND}" -E env "PATH=${tools}:$ENV{PATH}" $<TARGET_FILE:gcov-mcdc::gcov-mcdc>)
  set(input "${CMAKE_BINARY_DIR}" --root "${CMAKE_SOURCE_DIR}")
  set(out "${CMAKE_BINARY_DIR}/mcdc")
  add_custom_target(mcdc-report
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${out}"
    COMMAND ${reporter} report ${input} --html "${out}/html" --json "${out}/report.json"
            --cobertura "${out}/cobertura.xml" ${MCDC_REPORT_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  add_custom_target(mcdc-explain COMMAND ${reporter} explain ${input}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" USES_TERMINAL VERBATIM)
endfunction()

function(mcdc_instrument)
  cmake_parse_arguments(PARSE_ARGV 0 given LEAN "" "")
  if(NOT TARGET mcdc-report)
    set(gcc ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
    list(GET gcc 0 gcc)
    _mcdc_provide_plugin("${gcc}")
    _mcdc_add_report_targets("${gcc}")
  endif()
  get_property(plugin GLOBAL PROPERTY MCDC_PLUGIN)
  set(flags --coverage "-fplugin=${plugin}" $<$<BOOL:${given_LEAN}>:-fplugin-arg-mcdc-lean>)
  foreach(target IN LISTS given_UNPARSED_ARGUMENTS)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${flags}>")
    # Whatever links an instrumented library needs libgcov too.
    target_link_options(${target} PUBLIC --coverage)
    if(TARGET mcdc-plugin)
      add_dependencies(${target} mcdc-plugin)
    endif()
  endforeach()
endfunction()
