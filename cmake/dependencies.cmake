find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(yajl REQUIRED IMPORTED_TARGET yajl)
# Only its header is used, so that hashing is inlined.
find_path(XXHASH_FOLDER xxhash.h REQUIRED)
include_directories(SYSTEM ${XXHASH_FOLDER})

set(likeness_dependencies PNG::PNG GIF::GIF PkgConfig::deflate PkgConfig::yajl Threads::Threads m)
