# lanewise_layer(NAME [USES LAYER...] SOURCES FILE...)
#
# A layer is the object library lanewise_NAME, made from the folder NAME. Its include path holds
# only its own headers and those of the layers that it uses, so a dependency that runs the wrong
# way does not compile.
function(lanewise_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "USES;SOURCES")
    set(target lanewise_${name})
    add_library(${target} OBJECT ${LAYER_SOURCES})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    # The interpreter's a * b + c must round twice, as the machine code's does.
    target_compile_options(${target} PRIVATE -ffp-contract=off)

    if(name STREQUAL "jit")
        set(folder jit)
        set(source jit)
    elseif(name STREQUAL "ir")
        set(folder jit/ir)
        set(source jit/ir)
    else()
        set(folder ${name})
        set(source src/${name})
    endif()
    set(root ${PROJECT_BINARY_DIR}/layers/${name})
    get_filename_component(parent ${root}/${folder} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${root}/${folder} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${root} ${PROJECT_SOURCE_DIR}/include)

    list(TRANSFORM LAYER_USES PREPEND lanewise_)
    target_link_libraries(${target} PUBLIC ${LAYER_USES} fmt::fmt PRIVATE lanewise_warnings)
    set_property(GLOBAL APPEND PROPERTY LANEWISE_LAYERS ${target})
endfunction()
