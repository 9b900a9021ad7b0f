# What `cmake --install` and CPack put in place. The layout is fixed, because the reporter and the
# CMake package find the rest from where they stand.
include(CMakePackageConfigHelpers)
set(here "${CMAKE_CURRENT_LIST_DIR}")

# The build folder has the plugin's sources where an installation has them.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/gcov-mcdc")
foreach(entry Makefile.gcc plugin)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${entry}" "${PROJECT_BINARY_DIR}/share/gcov-mcdc/${entry}" SYMBOLIC)
endforeach()

install(TARGETS gcov-mcdc DESTINATION bin)
install(FILES Makefile.gcc DESTINATION share/gcov-mcdc)
install(DIRECTORY plugin DESTINATION share/gcov-mcdc)
install(DIRECTORY docs DESTINATION share/doc/gcov-mcdc)
install(FILES README.md COPYING DESTINATION share/doc/gcov-mcdc)
install(FILES "${here}/completion.bash" DESTINATION share/bash-completion/completions RENAME gcov-mcdc)

install(CODE "set(reporter [[$<TARGET_FILE:gcov-mcdc>]])
              set(page [[${PROJECT_BINARY_DIR}/gcov-mcdc.1]])
              set(version ${PROJECT_VERSION})")
install(SCRIPT "${here}/man-page.cmake")
install(FILES "${PROJECT_BINARY_DIR}/gcov-mcdc.1" DESTINATION share/man/man1)

write_basic_package_version_file(gcov-mcdc-config-version.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES "${here}/gcov-mcdc-config.cmake" "${here}/instrument.cmake" "${here}/plugin.cmake"
              "${PROJECT_BINARY_DIR}/gcov-mcdc-config-version.cmake"
        DESTINATION share/cmake/gcov-mcdc)

if(TARGET mcdc-plugin)
  set(plugin "${PROJECT_BINARY_DIR}/plugin/mcdc.so")
  foreach(question dumpmachine dumpfullversion print-file-name=plugin)
    string(REGEX REPLACE ".*=" "" answer ${question})
    execute_process(COMMAND "${MCDC_GCC}" -${question}
                    OUTPUT_VARIABLE gcc_${answer} OUTPUT_STRIP_TRAILING_WHITESPACE)
  endforeach()
  install(FILES "${plugin}" DESTINATION "lib/gcov-mcdc/${gcc_dumpmachine}-${gcc_dumpfullversion}"
          COMPONENT plugin)
  if(MCDC_INSTALL_INTO_GCC)
    cmake_path(NORMAL_PATH gcc_plugin)
    install(CODE "set(built_plugin [[${plugin}]])
                  set(folder [[${gcc_plugin}]])" COMPONENT plugin)
    install(SCRIPT "${here}/into-gcc.cmake" COMPONENT plugin)
  endif()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gcov-mcdc project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc (>= 4:14), g++, make, libgmp-dev, gcc-14-plugin-dev")
include(CPack)
