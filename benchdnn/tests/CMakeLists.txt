add_executable(benchdnn_tests
    families_test.cpp functions_test.cpp judge_test.cpp parser_test.cpp tensor_test.cpp)
target_link_libraries(benchdnn_tests PRIVATE benchdnn_cases GTest::gtest_main)
add_test(NAME benchdnn.units COMMAND benchdnn_tests)

set(inputs ${CMAKE_CURRENT_SOURCE_DIR}/../inputs)
foreach(batch IN ITEMS test_binary test_concat test_eltwise test_lnorm test_prelu test_reduction
        test_reorder test_softmax test_sum demo perf_prelu)
    add_test(NAME benchdnn.${batch} COMMAND benchdnn --batch=${inputs}/${batch})
endforeach()

add_test(NAME benchdnn.timing COMMAND benchdnn --batch=${inputs}/test_timing)
set_tests_properties(benchdnn.timing PROPERTIES
    PASS_REGULAR_EXPRESSION "geometric mean.* skipped:0 .* failed:0 ")

add_test(NAME benchdnn.perf_inputs COMMAND benchdnn --mode=L
    --batch=${inputs}/perf_eltwise_f32 --batch=${inputs}/perf_eltwise_bf16
    --batch=${inputs}/perf_eltwise_all --batch=${inputs}/perf_small
    --batch=${inputs}/perf_creation --batch=${inputs}/perf_threads
    --batch=${inputs}/perf_binary --batch=${inputs}/perf_reorder
    --batch=${inputs}/perf_softmax --batch=${inputs}/perf_norm
    --batch=${inputs}/perf_reduction --batch=${inputs}/perf_concat --batch=${inputs}/perf_cliffs)
