include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/likeness)
install(TARGETS likeness EXPORT likeness)
install(TARGETS likeness_cli)
install(DIRECTORY include/likeness TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT likeness FILE likeness-config.cmake NAMESPACE likeness:: DESTINATION ${package_folder})
write_basic_package_version_file(likeness-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/likeness-config-version.cmake DESTINATION ${package_folder})

# Paths start from the file's own folder, so that `cmake --install --prefix` works too.
file(RELATIVE_PATH includes_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/likeness.pc.in likeness.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/likeness.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
