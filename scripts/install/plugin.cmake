# Building mcdc.so through Makefile.gcc: for this project, and for projects that use its package.

# Sets `result` to why no plugin can be built for `gcc`, or to nothing.
function(_mcdc_why_unfit gcc result)
  execute_process(COMMAND "${gcc}" -dumpfullversion
                  OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND "${gcc}" -print-file-name=plugin
                  OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT version VERSION_GREATER_EQUAL 14)
    set(${result} "${gcc} is not GCC 14 or later" PARENT_SCOPE)
  elseif(NOT EXISTS "${folder}/include/gcc-plugin.h")
    set(${result} "${gcc} has no plugin headers (on Debian, gcc-N-plugin-dev)" PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# Adds the target mcdc-plugin, which builds `out`/mcdc.so. ALL may follow.
function(_mcdc_add_plugin sources gcc out)
  find_program(MCDC_MAKE NAMES gmake make REQUIRED)
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  # Make cannot name a file with a space in its path, so it runs in `out` beside links to the sources.
  file(MAKE_DIRECTORY "${out}")
  foreach(entry Makefile.gcc plugin)
    file(CREATE_LINK "${sources}/${entry}" "${out}/${entry}" SYMBOLIC)
  endforeach()
  add_custom_target(mcdc-plugin ${ARGN}
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=CXX --unset=CXXFLAGS
            "${MCDC_MAKE}" -s -j${cores} -f Makefile.gcc "GCC=${gcc}" OUT=.
            ${MCDC_PLUGIN_MAKE_ARGUMENTS}
    WORKING_DIRECTORY "${out}"
    BYPRODUCTS "${out}/mcdc.so"
    COMMENT "Making mcdc.so for ${gcc}"
    VERBATIM)
endfunction()
