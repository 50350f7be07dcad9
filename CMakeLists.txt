cmake_minimum_required(VERSION 3.20)
project(likeness VERSION 0.1.0 LANGUAGES C DESCRIPTION "Draws BYOND appearances without the client")

option(LIKENESS_PROGRAM "Build the program and its server, besides the libraries" ON)
option(LIKENESS_BUNDLED "Compile in every third-party library, from pinned source" OFF)
option(LIKENESS_TESTS "Build the tests" OFF)
option(LIKENESS_BENCH "Build the benchmarks" OFF)
option(LIKENESS_STRICT "Treat warnings as errors" OFF)
set(LIKENESS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(LIKENESS_EMBED embed CACHE STRING "A build of tools/embed.c that runs on this machine, when compiling for another")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

add_library(likeness_internals INTERFACE)
target_include_directories(likeness_internals INTERFACE include src)
target_compile_options(likeness_internals INTERFACE ${warnings})
target_compile_definitions(likeness_internals INTERFACE _GNU_SOURCE LIKENESS_VERSION="${PROJECT_VERSION}"
                                                        $<$<BOOL:${WIN32}>:_WIN32_WINNT=0x0602>)
target_link_libraries(likeness_internals INTERFACE third_party_png third_party_deflate third_party_gif third_party_xxhash
                                                   third_party_yyjson Threads::Threads m)

function(add_folders target)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PRIVATE likeness_internals)
endfunction()

# The order of the folders is in docs/architecture.md, and .ci/folders holds them to it.
add_folders(art_objects base base/${system} pixel icon art)
add_folders(drawing_objects appearance render preview schedule recipe byond)
add_folders(other_objects edit wardrobe character spriter dm compile vm builtins builtins/* game diff)
target_link_libraries(other_objects PRIVATE third_party_pcre2 third_party_md)
include(cmake/builtins.cmake)

add_executable(embed EXCLUDE_FROM_ALL tools/embed.c $<TARGET_OBJECTS:art_objects>)
target_link_libraries(embed PRIVATE likeness_internals)
file(GLOB wardrobe_files CONFIGURE_DEPENDS wardrobe/*.json wardrobe/art/*.art)
add_custom_command(
  OUTPUT embedded.c
  COMMAND ${LIKENESS_EMBED} wardrobe ${PROJECT_SOURCE_DIR}/wardrobe embedded.c
  DEPENDS ${LIKENESS_EMBED} ${wardrobe_files}
  COMMENT "Compiling the built-in wardrobe"
  VERBATIM)
add_library(embedded_objects OBJECT ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
target_link_libraries(embedded_objects PRIVATE likeness_internals)

set(objects $<TARGET_OBJECTS:art_objects> $<TARGET_OBJECTS:drawing_objects> $<TARGET_OBJECTS:other_objects>
            $<TARGET_OBJECTS:embedded_objects>)

add_library(likeness SHARED ${objects})
add_library(likeness::likeness ALIAS likeness)
target_link_libraries(likeness PRIVATE likeness_internals third_party_pcre2 third_party_md)
target_link_options(likeness PRIVATE LINKER:--exclude-libs,ALL)
target_include_directories(likeness INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(likeness PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# For our own programs, which also use what the shared library hides. It is not installed.
add_library(likeness_static STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(likeness_static PUBLIC likeness_internals third_party_pcre2 third_party_md)

include(cmake/game_library.cmake)
if(LIKENESS_PROGRAM)
  include(cmake/page.cmake)
  include(cmake/program.cmake)
  if(WIN32)
    include(cmake/windows_program.cmake)
  endif()
endif()
include(cmake/copyright.cmake)
include(cmake/python.cmake)
if(LIKENESS_PROGRAM AND NOT CMAKE_CROSSCOMPILING)
  include(cmake/install.cmake)
  include(cmake/package.cmake)
endif()

if(LIKENESS_TESTS OR LIKENESS_BENCH)
  include(cmake/test_client.cmake)
endif()
if(LIKENESS_BENCH)
  add_subdirectory(bench)
endif()
if(LIKENESS_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()
