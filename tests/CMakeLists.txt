file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC likeness_static third_party_cmocka)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" CLI_PATH="${cli_path}")
# See support/failing_alloc.h.
target_link_options(test_support PUBLIC LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup)

file(GLOB support_sources CONFIGURE_DEPENDS server/*.c service/*.c)
list(FILTER support_sources EXCLUDE REGEX "(_test|/client)\\.c$")
add_library(server_test_support OBJECT ${support_sources})
target_link_libraries(server_test_support PUBLIC test_support server_client likeness_server)

# One program for each <folder>/<name>_test.c, and the target <folder>_tests for all of a folder's.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(source ${test_sources})
  get_filename_component(folder ${source} DIRECTORY)
  string(REGEX REPLACE "(.+)/(.+)_test.c" "\\1_\\2" name ${source})
  add_executable(${name}_test ${source})
  target_link_libraries(${name}_test PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES LABELS ${folder})

  if(NOT TARGET ${folder}_tests)
    add_custom_target(${folder}_tests)
  endif()
  add_dependencies(${folder}_tests ${name}_test)

  file(STRINGS ${source} runs_program REGEX "support/command.h")
  if(runs_program OR folder STREQUAL cli)
    add_dependencies(${name}_test likeness_cli)
  endif()
  if(folder MATCHES "^(server|service)$")
    target_link_libraries(${name}_test PRIVATE server_test_support)
  elseif(folder STREQUAL byond)
    target_link_libraries(${name}_test PRIVATE game_library_loader)
  endif()
endforeach()

# The game library's calls are built in, so that their allocations can be failed.
target_link_libraries(hostile_memory_test PRIVATE export_objects likeness_server)
