file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(bench_support OBJECT ${support_sources})
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC likeness_static)
target_compile_definitions(bench_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# One program for each <name>.c, as bench/<name> in the build folder.
file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
foreach(source ${bench_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE bench_support)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
