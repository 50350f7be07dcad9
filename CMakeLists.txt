cmake_minimum_required(VERSION 3.20)
project(likeness VERSION 0.1.0 LANGUAGES C DESCRIPTION "Draws BYOND appearances without the client")

option(LIKENESS_TESTS "Build the tests" OFF)
option(LIKENESS_BENCH "Build the benchmarks" OFF)
option(LIKENESS_STRICT "Treat warnings as errors" OFF)
set(LIKENESS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
if(LIKENESS_GAME_SOURCES)
  include(cmake/game_library.cmake)
  return()
endif()
include(cmake/dependencies.cmake)

# Each folder uses only those before it.
set(art_folders base base/posix pixel icon art)
set(other_folders appearance render preview schedule recipe edit byond wardrobe character spriter dm compile vm builtins game diff)

function(add_folders target)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PRIVATE likeness_internals)
endfunction()

add_library(likeness_internals INTERFACE)
target_include_directories(likeness_internals INTERFACE include src)
target_compile_definitions(likeness_internals INTERFACE _GNU_SOURCE LIKENESS_VERSION="${PROJECT_VERSION}")
target_link_libraries(likeness_internals INTERFACE ${likeness_dependencies})

add_folders(art_objects ${art_folders})
add_folders(other_objects ${other_folders})
include(cmake/builtins.cmake)

add_executable(embed tools/embed.c $<TARGET_OBJECTS:art_objects>)
target_link_libraries(embed PRIVATE likeness_internals)
file(GLOB wardrobe_files CONFIGURE_DEPENDS wardrobe/*.json wardrobe/art/*.art)
add_custom_command(
  OUTPUT embedded.c
  COMMAND embed wardrobe ${PROJECT_SOURCE_DIR}/wardrobe embedded.c
  DEPENDS embed ${wardrobe_files}
  COMMENT "Compiling the built-in wardrobe")
add_library(embedded_objects OBJECT ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
target_link_libraries(embedded_objects PRIVATE likeness_internals)

set(objects $<TARGET_OBJECTS:art_objects> $<TARGET_OBJECTS:other_objects> $<TARGET_OBJECTS:embedded_objects>)

add_library(likeness SHARED ${objects})
add_library(likeness::likeness ALIAS likeness)
target_link_libraries(likeness PRIVATE likeness_internals)
target_include_directories(likeness INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(likeness PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# For our own programs, which also use what the shared library hides. It is not installed.
add_library(likeness_static STATIC ${objects})
target_link_libraries(likeness_static PUBLIC likeness_internals)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(likeness_cli ${cli_sources})
target_link_libraries(likeness_cli PRIVATE likeness_static)
set_target_properties(likeness_cli PROPERTIES OUTPUT_NAME likeness)

include(cmake/page.cmake)
include(cmake/install.cmake)

if(LIKENESS_BENCH)
  add_subdirectory(bench)
endif()

if(LIKENESS_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()

include(cmake/byond.cmake)
include(cmake/server.cmake)
include(cmake/package.cmake)
