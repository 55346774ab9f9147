add_executable(benchdnn_accuracy_tests planted_error_test.cpp)
target_link_libraries(benchdnn_accuracy_tests PRIVATE benchdnn_accuracy GTest::gtest_main)
if(TARGET lanewise_reference_mpfr)
    target_sources(benchdnn_accuracy_tests PRIVATE f64_test.cpp)
endif()
add_test(NAME benchdnn.accuracy_units COMMAND benchdnn_accuracy_tests)

add_test(NAME benchdnn.accuracy COMMAND benchdnn --mode=A --threads=2
    --eltwise --alg=tanh --dir=FWD_D,BWD_D --dt=f32,f64,bf16 1)
set_tests_properties(benchdnn.accuracy PROPERTIES PASS_REGULAR_EXPRESSION
    "\\| tanh \\| backward \\| f32 \\| 6 \\| [0-5]\\.[0-9]+ \\|.* failed:0 ")
