# Writes the man page `page`. Its commands and options come from `reporter`'s own --help.

execute_process(COMMAND "${reporter}" --help OUTPUT_VARIABLE overview COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n  [a-z]+ " names "${overview}")
set(commands "")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  execute_process(COMMAND "${reporter}" ${name} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "\n" "\n\\&" help "${help}")
  string(APPEND commands ".SS ${name}\n.nf\n${help}\n.fi\n")
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/gcov-mcdc.1.in" "${page}" @ONLY)
