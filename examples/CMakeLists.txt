add_executable(prelu prelu.c)
set_target_properties(prelu PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(prelu PRIVATE -pedantic)
target_link_libraries(prelu PRIVATE lanewise::lanewise lanewise_warnings)
