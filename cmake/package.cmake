# The .deb and the tarball, which scripts/dist makes with CPack. Both hold what `cmake --install` installs.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME likeness-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
# Whatever the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION
    "Likeness draws Space Station 13's sprites as the game's client does, and serves
character setup. This package has the program, the C library and its headers.")

# Debian demands an address. One under .invalid is nobody's.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The Likeness contributors <likeness@example.invalid>"
    CACHE STRING "Whom the .deb names as its maintainer")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For `diff --since`.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
# CPack's own way to make these trips over the game library, which has no version in its name.
file(CONFIGURE OUTPUT shlibs CONTENT "liblikeness ${PROJECT_VERSION_MAJOR} likeness (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/shlibs ${PROJECT_BINARY_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
