# A C project that knows Lanewise only as an installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

find_package(lanewise REQUIRED)
add_executable(prelu prelu.c)
target_link_libraries(prelu PRIVATE lanewise::lanewise)
