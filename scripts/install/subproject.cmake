# What FetchContent and add_subdirectory give. The reporter is a build of its own, with the host's
# compiler and libraries, because the enclosing project may be cross-compiled.
include(ExternalProject)

set(MCDC_REPORTER "" CACHE FILEPATH "A gcov-mcdc to use, where none should be built")
set(MCDC_REPORTER_CMAKE_ARGUMENTS "" CACHE STRING "More options for configuring gcov-mcdc")

add_executable(gcov-mcdc::gcov-mcdc IMPORTED GLOBAL)
if(MCDC_REPORTER)
  set_target_properties(gcov-mcdc::gcov-mcdc PROPERTIES IMPORTED_LOCATION "${MCDC_REPORTER}")
else()
  set(reporter "${PROJECT_BINARY_DIR}/reporter/bin/gcov-mcdc")
  ExternalProject_Add(mcdc-reporter
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${PROJECT_BINARY_DIR}/reporter"
    CMAKE_ARGS -DCMAKE_CXX_COMPILER=c++ -DCMAKE_UNITY_BUILD=ON -DMCDC_BUILD_PLUGIN=OFF
               ${MCDC_REPORTER_CMAKE_ARGUMENTS}
    BUILD_BYPRODUCTS "${reporter}"
    INSTALL_COMMAND ""
    EXCLUDE_FROM_ALL ON)
  set_target_properties(gcov-mcdc::gcov-mcdc PROPERTIES IMPORTED_LOCATION "${reporter}")
  add_dependencies(gcov-mcdc::gcov-mcdc mcdc-reporter)
endif()

set_property(GLOBAL PROPERTY MCDC_SOURCES "${PROJECT_SOURCE_DIR}")
include("${CMAKE_CURRENT_LIST_DIR}/instrument.cmake")
