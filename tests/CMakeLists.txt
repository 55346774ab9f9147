file(GLOB_RECURSE cases CONFIGURE_DEPENDS *_test.cpp)
file(GLOB_RECURSE support CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM support ${cases})
# GoogleTest's macros are slow to optimise, and the hot loops are in the other files.
set_source_files_properties(${cases} PROPERTIES COMPILE_OPTIONS -O0)

add_executable(lanewise_tests ${cases} ${support})
target_include_directories(lanewise_tests PRIVATE .)
set(header ${PROJECT_SOURCE_DIR}/include/lanewise/lanewise.h)
set_source_files_properties(operation_list_test.cpp PROPERTIES
    COMPILE_DEFINITIONS LANEWISE_HEADER="${header}")
target_link_libraries(lanewise_tests PRIVATE
    lanewise_reference lanewise_ir lanewise_jit lanewise_warnings GTest::gtest TBB::tbb)

foreach(level IN ITEMS none avx2 avx512 avx512_bf16)
    add_test(NAME lanewise.${level} COMMAND lanewise_tests)
    set_tests_properties(lanewise.${level} PROPERTIES
        ENVIRONMENT LANEWISE_MAX_ISA=${level} SKIP_RETURN_CODE 77)
endforeach()

set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/package)
add_test(NAME package.exports COMMAND ${CMAKE_COMMAND}
    -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:lanewise>
    -DHEADER=${header} -P ${scripts}/exports.cmake)
add_test(NAME package.example COMMAND prelu)
add_test(NAME package.install COMMAND ${CMAKE_COMMAND} -DBUILD_DIR=${PROJECT_BINARY_DIR}
    -DGENERATOR=${CMAKE_GENERATOR} -DC_FLAGS=${CMAKE_C_FLAGS} -P ${scripts}/install.cmake)
set_tests_properties(package.example package.install PROPERTIES
    PASS_REGULAR_EXPRESSION "prelu \\([a-z0-9:_]+\\): -4 -2 -1 1 -0.5 3\n$")
