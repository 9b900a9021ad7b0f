# find_package(gcov-mcdc) reads this, in PREFIX/share/cmake/gcov-mcdc.
if(NOT TARGET gcov-mcdc::gcov-mcdc)
  get_filename_component(_mcdc_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
  add_executable(gcov-mcdc::gcov-mcdc IMPORTED GLOBAL)
  set_target_properties(gcov-mcdc::gcov-mcdc PROPERTIES IMPORTED_LOCATION "${_mcdc_prefix}/bin/gcov-mcdc")
  set_property(GLOBAL PROPERTY MCDC_SOURCES "${_mcdc_prefix}/share/gcov-mcdc")
  unset(_mcdc_prefix)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/instrument.cmake")
