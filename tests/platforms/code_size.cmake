# Fails unless the machine code in PROGRAM takes fewer than LIMIT bytes. Run with cmake -P.
execute_process(COMMAND size --format=gnu --totals "${PROGRAM}" OUTPUT_VARIABLE sizes COMMAND_ERROR_IS_FATAL ANY)
if(NOT sizes MATCHES "([1-9][0-9]*) +[0-9]+ +[0-9]+ +([0-9]+) +\\(TOTALS\\)")
  message(FATAL_ERROR "size gave no total:\n${sizes}")
endif()
if(NOT CMAKE_MATCH_1 LESS LIMIT)
  message(FATAL_ERROR "The program's code takes ${CMAKE_MATCH_1} bytes, and must stay under ${LIMIT}:\n${sizes}")
endif()
message(STATUS "The program has ${CMAKE_MATCH_1} bytes of code; with constants and unwind tables, ${CMAKE_MATCH_2}")
