set(cases
    accuracy_test.cpp
    bounds_test.cpp
    conversion_test.cpp
    founding_test.cpp
    known_faults_test.cpp
    layout_test.cpp
    reproducibility_test.cpp
    sum_test.cpp)
# GoogleTest's macros are slow to optimise, and the hot loops are in the other files.
set_source_files_properties(${cases} PROPERTIES COMPILE_OPTIONS -O0)

add_executable(lanewise_tests ${cases}
    main.cpp
    support/primitive.cpp
    support/random.cpp
    support/random_problem.cpp
    support/settings.cpp
    support/trial.cpp)
target_include_directories(lanewise_tests PRIVATE .)
target_link_libraries(lanewise_tests PRIVATE
    lanewise_reference lanewise_ir lanewise_jit lanewise_warnings GTest::gtest TBB::tbb)

foreach(level IN ITEMS none avx2 avx512 avx512_bf16)
    add_test(NAME lanewise.${level} COMMAND lanewise_tests)
    set_tests_properties(lanewise.${level} PROPERTIES
        ENVIRONMENT LANEWISE_MAX_ISA=${level} SKIP_RETURN_CODE 77)
endforeach()
