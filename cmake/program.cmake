# The command line, and `likeness serve`. The libraries need neither the server nor what it is built on.
file(GLOB server_sources CONFIGURE_DEPENDS src/service/*.c src/server/*.c)
add_library(likeness_server STATIC ${server_sources})
target_link_libraries(likeness_server PUBLIC likeness_static third_party_sqlite third_party_uv third_party_llhttp
                                             third_party_wslay)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(likeness_cli ${cli_sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_page.c)
target_link_libraries(likeness_cli PRIVATE likeness_server)
set_target_properties(likeness_cli PROPERTIES OUTPUT_NAME likeness)
