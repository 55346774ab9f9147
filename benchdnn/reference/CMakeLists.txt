# Shares no code with the library, of which it reads only the list of operations.
add_library(lanewise_reference STATIC
    eltwise.cpp
    eltwise_judge.cpp
    findings.cpp
    formats.cpp
    functions.cpp
    layout.cpp
    prelu.cpp
    tensor.cpp
    verdict.cpp)
target_include_directories(lanewise_reference PUBLIC ..)
target_compile_features(lanewise_reference PUBLIC cxx_std_20)
target_link_libraries(lanewise_reference PUBLIC lanewise::lanewise PRIVATE fmt::fmt lanewise_warnings)
