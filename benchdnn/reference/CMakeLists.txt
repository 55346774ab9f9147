# Shares no code with the library. Its judgements read only the lists of operations.
add_library(lanewise_reference STATIC
    binary.cpp
    concat.cpp
    create_calls.cpp
    eltwise.cpp
    eltwise_judge.cpp
    findings.cpp
    formats.cpp
    functions.cpp
    layout.cpp
    norm.cpp
    prelu.cpp
    reduction.cpp
    reorder.cpp
    rows.cpp
    scaled_sum.cpp
    select.cpp
    softmax.cpp
    tensor.cpp
    verdict.cpp)
target_include_directories(lanewise_reference PUBLIC ..)
target_compile_features(lanewise_reference PUBLIC cxx_std_20)
target_link_libraries(lanewise_reference PUBLIC lanewise::lanewise PRIVATE fmt::fmt lanewise_warnings)

# The same formulas in MPFR. Apart, because they are slow to compile and the tests do without them.
find_path(MPREAL_INCLUDE_DIR mpreal.h)
find_library(MPFR_LIBRARY mpfr)
if(MPREAL_INCLUDE_DIR AND MPFR_LIBRARY)
    add_library(lanewise_reference_mpfr STATIC mpfr.cpp)
    target_include_directories(lanewise_reference_mpfr SYSTEM PRIVATE ${MPREAL_INCLUDE_DIR})
    target_link_libraries(lanewise_reference_mpfr
        PUBLIC lanewise_reference PRIVATE ${MPFR_LIBRARY} lanewise_warnings)
endif()
