# `likeness serve`. It is linked into the command line alone, so the libraries need neither of these.
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/openapi.json)
file(READ docs/openapi.json openapi HEX)
string(REGEX REPLACE "(..)" "0x\\1," openapi "${openapi}")
file(CONFIGURE OUTPUT openapi.c CONTENT "const char openapi_json[] = {${openapi}0};\n")

file(GLOB server_sources CONFIGURE_DEPENDS src/service/*.c src/server/*.c)
add_library(likeness_server STATIC ${server_sources} ${CMAKE_CURRENT_BINARY_DIR}/openapi.c)
target_link_libraries(likeness_server PUBLIC likeness_static PkgConfig::sqlite PRIVATE PkgConfig::websockets)
target_link_libraries(likeness_cli PRIVATE likeness_server)
