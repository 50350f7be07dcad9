include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/likeness)
install(TARGETS likeness EXPORT likeness)
install(TARGETS likeness_cli)
install(TARGETS likeness_byond LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY include/likeness TYPE INCLUDE)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)
install(EXPORT likeness FILE likeness-config.cmake NAMESPACE likeness:: DESTINATION ${package_folder})
write_basic_package_version_file(likeness-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/likeness-config-version.cmake DESTINATION ${package_folder})

# Paths start from the file's own folder, so that `cmake --install --prefix` works too.
file(RELATIVE_PATH includes_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/likeness.pc.in likeness.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/likeness.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The program writes these from its own tables, so they are never out of date.
add_custom_command(
  OUTPUT likeness.1.gz likeness.bash _likeness likeness.fish
  COMMAND likeness_cli describe --for man > likeness.1
  COMMAND gzip -9nf likeness.1
  COMMAND likeness_cli describe --for bash > likeness.bash
  COMMAND likeness_cli describe --for zsh > _likeness
  COMMAND likeness_cli describe --for fish > likeness.fish
  DEPENDS likeness_cli
  COMMENT "Writing the man page and completions"
  VERBATIM)
add_custom_target(descriptions ALL DEPENDS likeness.1.gz)
install(FILES ${PROJECT_BINARY_DIR}/likeness.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/likeness.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME likeness)
install(FILES ${PROJECT_BINARY_DIR}/_likeness DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${PROJECT_BINARY_DIR}/likeness.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
