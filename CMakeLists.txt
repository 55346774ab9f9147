cmake_minimum_required(VERSION 3.22)
project(lanewise VERSION 0.1.0 LANGUAGES C CXX)

option(LANEWISE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LANEWISE_BUILD_TOOLS "Build benchdnn and the examples" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_library(lanewise_warnings INTERFACE)
target_compile_options(lanewise_warnings INTERFACE -Wall -Wextra)

include(GNUInstallDirs)
include(cmake/layers.cmake)
add_subdirectory(jit)
add_subdirectory(src)

get_property(layers GLOBAL PROPERTY LANEWISE_LAYERS)
add_library(lanewise SHARED)
add_library(lanewise::lanewise ALIAS lanewise)
target_link_libraries(lanewise PRIVATE ${layers})
target_include_directories(lanewise PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# nodelete: oneTBB's workers may outlive a dlclose, and would then return into unmapped code.
target_link_options(lanewise PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:-z,nodelete)
set_target_properties(lanewise PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

install(TARGETS lanewise EXPORT lanewise-targets)
install(DIRECTORY include/ TYPE INCLUDE)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lanewise)
install(EXPORT lanewise-targets NAMESPACE lanewise:: DESTINATION ${package_dir})
install(FILES cmake/lanewise-config.cmake DESTINATION ${package_dir})

if(LANEWISE_BUILD_TESTS)
    find_package(GTest REQUIRED)
    enable_testing()
endif()
if(LANEWISE_BUILD_TOOLS OR LANEWISE_BUILD_TESTS)
    add_subdirectory(benchdnn)
    add_subdirectory(examples)
endif()
if(LANEWISE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
