lanewise_layer(core SOURCES core/layout_tag.cpp core/tensor_desc.cpp core/views.cpp)
add_subdirectory(math)
lanewise_layer(ops USES math SOURCES ops/binary.cpp ops/dispatch.cpp ops/operations.cpp)
lanewise_layer(expr USES core ops SOURCES
    expr/graph.cpp expr/lower.cpp expr/precision.cpp expr/reducer.cpp expr/step.cpp)
lanewise_layer(plan USES core SOURCES
    plan/box.cpp plan/detours.cpp plan/form.cpp plan/form_choice.cpp plan/form_cost.cpp
    plan/joins.cpp plan/padding.cpp plan/pattern_choice.cpp plan/patterns.cpp plan/pieces.cpp
    plan/planner.cpp plan/reductions.cpp plan/strategies.cpp)
lanewise_layer(runtime USES expr jit plan SOURCES
    runtime/compiled_phase.cpp runtime/executable.cpp runtime/kernel_cache.cpp
    runtime/schedule.cpp runtime/settings.cpp runtime/split.cpp runtime/threads.cpp)
target_link_libraries(lanewise_runtime PRIVATE TBB::tbb)
lanewise_layer(primitives USES runtime SOURCES
    primitives/binary.cpp primitives/broadcast.cpp primitives/concat.cpp primitives/definition.cpp
    primitives/eltwise.cpp primitives/norm.cpp primitives/prelu.cpp primitives/primitive.cpp
    primitives/reduction.cpp primitives/reorder.cpp primitives/select.cpp primitives/softmax.cpp
    primitives/sum.cpp)
lanewise_layer(api USES primitives SOURCES
    api/attributes.cpp api/families.cpp api/primitives.cpp
    api/status.cpp api/tensors.cpp api/verbose.cpp api/views.cpp)
