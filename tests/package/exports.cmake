# LIBRARY must export the functions that HEADER declares, and nothing else.
execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${symbols}")
list(TRANSFORM exported STRIP)

file(READ ${HEADER} header)
string(REGEX MATCHALL "\nLW_API [^(]+" declared "${header}")
list(TRANSFORM declared REPLACE ".*[ *\n]" "")

list(SORT exported)
list(SORT declared)
if(NOT exported STREQUAL declared)
    message(FATAL_ERROR "Exported: ${exported}\nDeclared: ${declared}")
endif()
