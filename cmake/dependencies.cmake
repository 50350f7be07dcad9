find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(yajl REQUIRED IMPORTED_TARGET yajl)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)
# Only its header is used, so that hashing is inlined.
find_path(XXHASH_FOLDER xxhash.h REQUIRED)
include_directories(SYSTEM ${XXHASH_FOLDER})

set(likeness_dependencies PNG::PNG GIF::GIF PkgConfig::deflate PkgConfig::yajl PkgConfig::pcre2 PkgConfig::md
                          Threads::Threads m)
