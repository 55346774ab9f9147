lanewise_layer(ir SOURCES
    ir/builder.cpp ir/convert.cpp ir/fold.cpp ir/program.cpp ir/semantics.cpp ir/transpose.cpp
    ir/value.cpp ir/verifier.cpp)
# These let the loops over lanes vectorise. None changes a result, or links OpenMP.
set_source_files_properties(ir/semantics.cpp PROPERTIES
    COMPILE_OPTIONS "-fopenmp-simd;-fno-math-errno;-fno-trapping-math")

lanewise_layer(jit USES ir SOURCES
    kernel.cpp interpreter/interpreter.cpp
    passes/allocate.cpp passes/block_allocator.cpp passes/cursors.cpp passes/dead_code.cpp
    passes/interleave.cpp passes/legalise.cpp passes/legalise_halves.cpp passes/overlap.cpp)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
    target_sources(lanewise_jit PRIVATE
        x64/addresses.cpp x64/arithmetic.cpp x64/code_pages.cpp x64/loops.cpp x64/moves.cpp
        x64/x64.cpp)
    target_include_directories(lanewise_jit SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
endif()
