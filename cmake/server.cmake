# `likeness serve`. It is linked into the command line alone, so the libraries need neither of these.
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/openapi.json)
file(READ docs/openapi.json openapi HEX)
string(REGEX REPLACE "(..)" "0x\\1," openapi "${openapi}")
file(CONFIGURE OUTPUT openapi.c CONTENT "const char openapi_json[] = {${openapi}0};\n")

file(GLOB server_sources CONFIGURE_DEPENDS src/service/*.c src/server/*.c)
add_library(likeness_server STATIC ${server_sources} ${CMAKE_CURRENT_BINARY_DIR}/openapi.c
                                   ${CMAKE_CURRENT_BINARY_DIR}/page_files.c)
target_link_libraries(likeness_server PUBLIC likeness_static PkgConfig::sqlite PRIVATE PkgConfig::websockets)
target_link_libraries(likeness_cli PRIVATE likeness_server)

if(LIKENESS_TESTS OR LIKENESS_BENCH)
  add_library(server_client STATIC tests/server/client.c)
  target_include_directories(server_client PUBLIC tests/server)
  target_link_libraries(server_client PUBLIC likeness_static)
  target_compile_definitions(server_client PRIVATE CLI_PATH="${PROJECT_BINARY_DIR}/likeness")
  add_dependencies(server_client likeness_cli)
endif()

if(LIKENESS_BENCH)
  target_link_libraries(bench_load PRIVATE server_client)
endif()

if(LIKENESS_TESTS)
  add_library(server_test_support OBJECT tests/server/site.c tests/service/desk.c tests/service/tab.c)
  target_link_libraries(server_test_support PUBLIC test_support server_client likeness_server)
  add_custom_target(server_tests)
  get_directory_property(programs DIRECTORY tests BUILDSYSTEM_TARGETS)
  list(FILTER programs INCLUDE REGEX "^(server|service)_")
  foreach(program ${programs})
    target_link_libraries(${program} PRIVATE server_test_support)
    add_dependencies(server_tests ${program})
  endforeach()
endif()
