# How tests and benchmarks reach the program and the game's library.
set(cli_path ${PROJECT_BINARY_DIR}/likeness)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  # The kernel may not know how to start another processor's program.
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT emulated/likeness CONTENT "#!/bin/sh\nexec ${emulator} '${cli_path}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(cli_path ${PROJECT_BINARY_DIR}/emulated/likeness)
endif()

add_library(server_client STATIC tests/server/client.c)
target_include_directories(server_client PUBLIC tests/server)
target_link_libraries(server_client PUBLIC likeness_static)
target_compile_definitions(server_client PRIVATE CLI_PATH="${cli_path}")
add_dependencies(server_client likeness_cli)

add_library(game_library_loader INTERFACE)
target_link_libraries(game_library_loader INTERFACE ${CMAKE_DL_LIBS})
target_compile_definitions(game_library_loader INTERFACE BYOND_LIBRARY_PATH="$<TARGET_FILE:likeness_byond>")
add_dependencies(game_library_loader likeness_byond)
