# The parts of other projects that a game library holds, from the archives that scripts/sources fetches.
include(FetchContent)
cmake_policy(SET CMP0135 NEW)

set(notices ${PROJECT_BINARY_DIR}/THIRD-PARTY.txt)
file(WRITE ${notices} "The Likeness game libraries contain code from these projects, under these licences.\n")

# Sets NAME to the folder of that release, with Debian's fixes applied, and notes its licence.
function(unpack name archive checksum licence)
  string(REGEX MATCH "^[^_]+" package ${archive})
  set(fixes ${LIKENESS_GAME_SOURCES}/${package}.debian.tar.xz)
  FetchContent_Declare(
    ${name}
    URL ${LIKENESS_GAME_SOURCES}/${archive}
    URL_HASH SHA256=${checksum}
    PATCH_COMMAND tar -xf ${fixes}
    COMMAND sh -c "grep -v '^#' debian/patches/series | xargs -I @ patch -sp1 -i debian/patches/@"
    # There is no such folder, so their own builds do not run.
    SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  set(${name} ${${name}_SOURCE_DIR} PARENT_SCOPE)
  file(STRINGS ${${name}_SOURCE_DIR}/debian/changelog revision LIMIT_COUNT 1)
  string(REGEX MATCH "^[^)]+\\)" revision "${revision}")
  file(READ ${${name}_SOURCE_DIR}/${licence} text)
  file(APPEND ${notices} "\n======== ${revision}, as patched by Debian ========\n\n${text}")
endfunction()

unpack(png libpng1.6_1.6.39.orig.tar.gz a00e9d2f2f664186e4202db9299397f851aea71b36a35e74910b8820e380d441 LICENSE)
unpack(zlib zlib_1.2.13.dfsg.orig.tar.bz2 71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1 LICENSE)
unpack(deflate libdeflate_1.14.orig.tar.gz 89e7df898c37c3427b0f39aadcf733731321a278771d20fc553f92da8d4808ac COPYING)
unpack(yajl yajl_2.1.0.orig.tar.gz 3fb73364a5a30efe615046d07e6db9d09fd2b41c763c5f7d3bfb121cd5c5ac5a COPYING)
unpack(xxhash xxhash_0.8.1.orig.tar.gz 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c LICENSE)

# The DLLs hold MinGW's start-up code and its printf.
file(READ /usr/share/doc/mingw-w64-common/copyright text)
file(APPEND ${notices} "\n======== The MinGW-w64 runtime, in the DLLs only ========\n\n${text}")

set(headers ${PROJECT_BINARY_DIR}/third_party)
file(COPY ${yajl}/src/api/ DESTINATION ${headers}/yajl)

set(png_parts png pngerror pngget pngmem pngread pngrio pngrtran pngrutil pngset pngtrans)
set(zlib_parts adler32 crc32 inffast inflate inftrees zutil)
set(deflate_parts adler32 crc32 deflate_compress deflate_decompress utils x86/cpu_features zlib_compress zlib_decompress)
set(yajl_parts yajl yajl_alloc yajl_buf yajl_encode yajl_lex yajl_parser)
list(TRANSFORM png_parts REPLACE "(.+)" "${png}/\\1.c")
list(TRANSFORM zlib_parts REPLACE "(.+)" "${zlib}/\\1.c")
list(TRANSFORM deflate_parts REPLACE "(.+)" "${deflate}/lib/\\1.c")
list(TRANSFORM yajl_parts REPLACE "(.+)" "${yajl}/src/\\1.c")

# libpng only reads here, and so zlib only inflates.
file(READ ${png}/scripts/pnglibconf.h.prebuilt settings)
string(REGEX REPLACE "#define PNG_(WRITE|SAVE_INT_32|SIMPLIFIED|STDIO|CONSOLE_IO)[A-Za-z0-9_]*_SUPPORTED\n" "" settings "${settings}")
file(CONFIGURE OUTPUT ${headers}/pnglibconf.h CONTENT "${settings}" @ONLY)

add_library(third_party STATIC ${png_parts} ${zlib_parts} ${deflate_parts} ${yajl_parts})
target_compile_options(third_party PRIVATE -w -O2)
target_include_directories(third_party SYSTEM PUBLIC ${headers} ${png} ${zlib} ${deflate} ${xxhash})
