# The command line, and `likeness serve`. The libraries need neither the server nor what it is built on.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/openapi.json)
file(READ docs/openapi.json openapi HEX)
string(REGEX REPLACE "(..)" "0x\\1," openapi "${openapi}")
file(CONFIGURE OUTPUT openapi.c CONTENT "const char openapi_json[] = {${openapi}0};\n")

file(GLOB server_sources CONFIGURE_DEPENDS src/service/*.c src/server/*.c)
add_library(likeness_server STATIC ${server_sources} ${CMAKE_CURRENT_BINARY_DIR}/openapi.c
                                   ${CMAKE_CURRENT_BINARY_DIR}/page_files.c)
target_link_libraries(likeness_server PUBLIC likeness_static third_party_sqlite third_party_uv third_party_llhttp
                                             third_party_wslay $<TARGET_NAME_IF_EXISTS:PkgConfig::websockets>)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(likeness_cli ${cli_sources})
target_link_libraries(likeness_cli PRIVATE likeness_server)
set_target_properties(likeness_cli PROPERTIES OUTPUT_NAME likeness)
