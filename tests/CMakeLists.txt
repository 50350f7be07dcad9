pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC likeness_static PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               CLI_PATH="${PROJECT_BINARY_DIR}/likeness")
# See support/failing_alloc.h.
target_link_options(test_support PUBLIC LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup)

# One program for each <folder>/<name>_test.c.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "(.+)/(.+)_test.c" "\\1_\\2" name ${source})
  add_executable(${name}_test ${source})
  target_link_libraries(${name}_test PRIVATE test_support)
  add_dependencies(${name}_test likeness_cli)
  add_test(NAME ${name} COMMAND ${name}_test)
endforeach()
