# Installs the build in BUILD_DIR, then builds and runs the example against that copy alone.
set(work ${BUILD_DIR}/tests/package)
file(REMOVE_RECURSE ${work})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/CMakeLists.txt ${CMAKE_CURRENT_LIST_DIR}/../../examples/prelu.c
    DESTINATION ${work}/source)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()
run(${CMAKE_COMMAND} --install ${BUILD_DIR} --prefix ${work}/staging)
# An installed package may be moved.
file(RENAME ${work}/staging ${work}/prefix)
run(${CMAKE_COMMAND} -S ${work}/source -B ${work}/build -G ${GENERATOR}
    -DCMAKE_PREFIX_PATH=${work}/prefix "-DCMAKE_C_FLAGS=${C_FLAGS}")
run(${CMAKE_COMMAND} --build ${work}/build)
run(${work}/build/prelu)
