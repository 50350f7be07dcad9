# The built-ins that are written in DM, as the table `builtin_sources`.
file(GLOB builtin_sources CONFIGURE_DEPENDS src/builtins/*.dm)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_sources})
set(table "")
foreach(source ${builtin_sources})
  get_filename_component(name ${source} NAME)
  file(SIZE ${source} size)
  file(READ ${source} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND table "{\"built-in ${name}\", {(const char[]){${bytes}0}, ${size}}},\n")
endforeach()
file(CONFIGURE OUTPUT builtin_sources.c
     CONTENT "#include \"builtins/builtins.h\"\nconst DmText builtin_sources[] = {\n${table}{0}};\n")
target_sources(other_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_sources.c)
