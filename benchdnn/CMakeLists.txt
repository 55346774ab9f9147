add_subdirectory(reference)
add_subdirectory(accuracy)

# From arguments to cases. A library, so that the tests can link it.
add_library(benchdnn_cases STATIC
    cli/batch_file.cpp
    cli/command_line.cpp
    cli/help.cpp
    cli/options.cpp
    cli/run_options.cpp
    cli/text.cpp
    drivers/binary.cpp
    drivers/common_options.cpp
    drivers/concat.cpp
    drivers/driver.cpp
    drivers/eltwise.cpp
    drivers/eltwise_names.cpp
    drivers/lnorm.cpp
    drivers/prelu.cpp
    drivers/problem.cpp
    drivers/reduction.cpp
    drivers/reorder.cpp
    drivers/softmax.cpp
    drivers/sum.cpp)
target_link_libraries(benchdnn_cases PUBLIC lanewise_reference fmt::fmt lanewise_warnings)
# Parsing is not hot, and <regex> is slow to optimise.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(benchdnn
    accuracy/accuracy.cpp
    accuracy/report.cpp
    libraries/lanewise.cpp
    main.cpp
    perf/first_creation.cpp
    perf/performance.cpp
    perf/report.cpp
    perf/roof.cpp
    perf/roof_loops.cpp
    perf/sampling.cpp
    perf/table.cpp
    run/correctness.cpp
    run/runner.cpp
    run/values.cpp
    run/workspace.cpp)
target_link_libraries(benchdnn PRIVATE benchdnn_accuracy benchdnn_cases TBB::tbb)

find_package(dnnl 3 CONFIG QUIET)
if(dnnl_FOUND AND DNNL_CPU_RUNTIME STREQUAL "OMP")
    message(STATUS "benchdnn: oneDNN ${dnnl_VERSION} is the peer")
    target_sources(benchdnn PRIVATE
        libraries/onednn.cpp libraries/onednn_memory.cpp libraries/onednn_recipes.cpp)
    target_link_libraries(benchdnn PRIVATE DNNL::dnnl ${CMAKE_DL_LIBS})
    # conda-forge's build needs the newer libstdc++ beside it, which the run path finds and the
    # linker does not.
    target_link_options(benchdnn PRIVATE LINKER:--allow-shlib-undefined)
else()
    message(STATUS "benchdnn: no OpenMP build of oneDNN 3 was found, so there is no peer")
    target_sources(benchdnn PRIVATE libraries/onednn_absent.cpp)
endif()

if(LANEWISE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
