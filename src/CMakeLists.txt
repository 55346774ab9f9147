lanewise_layer(core SOURCES core/layout_tag.cpp core/tensor_desc.cpp core/views.cpp)
add_subdirectory(math)
lanewise_layer(ops USES math SOURCES ops/binary.cpp ops/operations.cpp)
lanewise_layer(expr USES core ops SOURCES expr/lower.cpp)
lanewise_layer(plan USES core SOURCES
    plan/box.cpp plan/padding.cpp plan/patterns.cpp plan/pieces.cpp plan/planner.cpp
    plan/shaping.cpp plan/strategies.cpp plan/sums.cpp plan/tiles.cpp)
lanewise_layer(runtime USES expr jit plan SOURCES
    runtime/compiled_phase.cpp runtime/executable.cpp runtime/kernel_cache.cpp
    runtime/settings.cpp runtime/threads.cpp)
target_link_libraries(lanewise_runtime PRIVATE TBB::tbb)
lanewise_layer(primitives USES runtime SOURCES
    primitives/binary.cpp primitives/definition.cpp primitives/eltwise.cpp primitives/prelu.cpp
    primitives/primitive.cpp primitives/reorder.cpp)
lanewise_layer(api USES primitives SOURCES
    api/primitives.cpp api/status.cpp api/tensors.cpp api/verbose.cpp api/views.cpp)
