# From a kernel to its worst error. A library, so that the tests can link it.
add_library(benchdnn_accuracy STATIC
    examiner.cpp
    fit.cpp
    inputs.cpp
    landmarks.cpp
    listed.cpp
    loops.cpp
    period_table.cpp
    subject.cpp
    sweep.cpp)
target_link_libraries(benchdnn_accuracy PUBLIC lanewise_reference TBB::tbb lanewise_warnings)
# A choice between floats is vectorised only if both sides may be computed.
set_source_files_properties(loops.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")

if(TARGET lanewise_reference_mpfr)
    target_sources(benchdnn_accuracy PRIVATE mpfr.cpp)
    target_include_directories(benchdnn_accuracy SYSTEM PRIVATE ${MPREAL_INCLUDE_DIR})
    target_link_libraries(benchdnn_accuracy PRIVATE lanewise_reference_mpfr ${MPFR_LIBRARY})
else()
    message(STATUS "benchdnn: MPFR or mpreal.h was not found, so --mode=A skips f64")
    target_sources(benchdnn_accuracy PRIVATE mpfr_absent.cpp)
endif()

if(LANEWISE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
