# Copies `built_plugin` into the compiler's own `folder`, where -fplugin=mcdc looks.

if("$ENV{DESTDIR}" STREQUAL "")
  execute_process(COMMAND test -w "${folder}" RESULT_VARIABLE off_limits)
elseif(NOT folder MATCHES "^/usr/")
  # A package must not hold the path of a compiler that only this machine has.
  set(off_limits TRUE)
endif()

if(off_limits)
  message(STATUS "Not installing in ${folder}: use `gcov-mcdc flags` in place of -fplugin=mcdc")
else()
  file(INSTALL "${built_plugin}" DESTINATION "${folder}")
endif()
