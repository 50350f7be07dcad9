# What likeness.exe has besides its code: a manifest, a version and an icon.
enable_language(RC)
configure_file(cmake/windows/likeness.rc.in likeness.rc @ONLY)
set(resources ${PROJECT_SOURCE_DIR}/cmake/windows/likeness.manifest ${PROJECT_SOURCE_DIR}/cmake/windows/likeness.ico)
set_source_files_properties(${PROJECT_BINARY_DIR}/likeness.rc PROPERTIES OBJECT_DEPENDS "${resources}")
target_sources(likeness_cli PRIVATE ${PROJECT_BINARY_DIR}/likeness.rc)

# The main thread gets as much stack as on Linux.
target_link_options(likeness_cli PRIVATE LINKER:--stack,8388608)

# For .ci/windows.
add_executable(links_test EXCLUDE_FROM_ALL tests/windows/links.c)
target_link_libraries(links_test PRIVATE likeness_static)
