# Builds what would otherwise be the system's libraries, for files that must be self-contained. Only the parts
# that we call are built.
set(made ${PROJECT_BINARY_DIR}/third_party)

function(copy_into_build name from to)
  configure_file(${from} ${made}/${name}/${to} COPYONLY)
endfunction()

fetch(zlib)
add_third_party(zlib ${zlib} adler32 crc32 inffast inflate inftrees zutil)
credit_file(zlib ${zlib}/LICENSE)

# It reads strangers' files, so it takes Debian's security fixes.
fetch(png_fixes)
# A relative path, since the whole one may hold what a shell would read as its own.
get_filename_component(fixes ${png_fixes} NAME)
fetch(png "grep -v '^#' ../../${fixes}/patches/series | xargs -I @ patch -sp1 -i ../../${fixes}/patches/@")
add_third_party(png ${png} png pngerror pngget pngmem pngread pngrio pngrtran pngrutil pngset pngtrans)
file(READ ${png}/scripts/pnglibconf.h.prebuilt settings)
string(REGEX REPLACE "#define PNG_(WRITE|SAVE_INT_32|SIMPLIFIED|STDIO|CONSOLE_IO)[A-Za-z0-9_]*_SUPPORTED\n" "" settings "${settings}")
file(CONFIGURE OUTPUT ${made}/png/pnglibconf.h CONTENT "${settings}" @ONLY)
target_include_directories(third_party_png SYSTEM PUBLIC ${made}/png)
target_compile_definitions(third_party_png PRIVATE PNG_ARM_NEON_OPT=0)
target_link_libraries(third_party_png PUBLIC third_party_zlib m)
credit_file("libpng, with Debian's fixes" ${png}/LICENSE)

fetch(deflate)
add_third_party(deflate ${deflate} lib/adler32 lib/crc32 lib/deflate_compress lib/deflate_decompress lib/utils
                lib/arm/cpu_features lib/x86/cpu_features lib/gzip_compress lib/gzip_decompress lib/zlib_compress
                lib/zlib_decompress)
target_compile_definitions(third_party_deflate PUBLIC LIBDEFLATEAPI=)
credit_file(libdeflate ${deflate}/COPYING)

fetch(xxhash)
add_library(third_party_xxhash INTERFACE)
target_include_directories(third_party_xxhash SYSTEM INTERFACE ${xxhash})
credit_file(xxHash ${xxhash}/LICENSE)

fetch(gif)
add_third_party(gif ${gif} dgif_lib egif_lib gif_err gif_hash gifalloc openbsd-reallocarray)
credit_file(giflib ${gif}/COPYING)

fetch(pcre2)
set(parts auto_possess chkdint compile compile_class context error extuni find_bracket jit_compile match match_data newline
    ord2utf pattern_info script_run string_utils study substring tables ucd valid_utf xclass)
list(TRANSFORM parts PREPEND pcre2_)
add_third_party(pcre2 ${pcre2}/src ${parts})
copy_into_build(pcre2 ${pcre2}/src/pcre2.h.generic public/pcre2.h)
copy_into_build(pcre2 ${pcre2}/src/config.h.generic config.h)
copy_into_build(pcre2 ${pcre2}/src/pcre2_chartables.c.dist chartables.c)
target_sources(third_party_pcre2 PRIVATE ${made}/pcre2/chartables.c)
target_include_directories(third_party_pcre2 SYSTEM PUBLIC ${made}/pcre2/public PRIVATE ${made}/pcre2)
target_compile_definitions(third_party_pcre2 PUBLIC PCRE2_STATIC PRIVATE HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8
                                                                         SUPPORT_PCRE2_8 SUPPORT_UNICODE)
credit_file(PCRE2 ${pcre2}/LICENCE.md)

fetch(md)
add_third_party(md ${md}/src md5 md5hl sha1 sha1hl sha2 sha256hl sha512hl)
file(CONFIGURE OUTPUT ${made}/md/config.h CONTENT "")
target_include_directories(third_party_md SYSTEM PUBLIC ${md}/include PRIVATE ${made}/md)
credit_file(libmd ${md}/COPYING)

if(LIKENESS_PROGRAM)
  fetch(uv)
  set(LIBUV_BUILD_SHARED OFF CACHE INTERNAL "")
  # The build of cmocka turns this on in the cache.
  set(BUILD_SHARED_LIBS OFF)
  add_subdirectory(${uv} ${made}/uv EXCLUDE_FROM_ALL)
  unset(BUILD_SHARED_LIBS)
  target_compile_options(uv_a PRIVATE -w -O2)
  target_include_directories(uv_a SYSTEM INTERFACE $<BUILD_INTERFACE:${uv}/include>)
  add_library(third_party_uv ALIAS uv_a)
  credit_file(libuv ${uv}/LICENSE)
  credit_file("Parts of libuv" ${uv}/LICENSE-extra)

  fetch(wslay)
  add_third_party(wslay ${wslay}/lib wslay_event wslay_frame wslay_net wslay_queue wslay_stack)
  target_include_directories(third_party_wslay SYSTEM PUBLIC ${wslay}/lib/includes)
  target_compile_definitions(third_party_wslay PUBLIC WSLAY_VERSION="" PRIVATE $<IF:$<BOOL:${WIN32}>,HAVE_WINSOCK2_H,HAVE_ARPA_INET_H>)
  target_link_libraries(third_party_wslay PRIVATE $<$<BOOL:${WIN32}>:ws2_32>)
  credit_file(wslay ${wslay}/COPYING)

  # SQLite is in the public domain. Its own build joins it into one file, with Tcl.
  fetch(sqlite "env -u CC -u CFLAGS ./configure --disable-tcl && make sqlite3.c")
  add_third_party(sqlite ${sqlite} sqlite3)
  # Saves are small, and this halves its time to compile.
  target_compile_options(third_party_sqlite PRIVATE -O1)
  target_compile_definitions(third_party_sqlite PRIVATE SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_DEPRECATED)
endif()

if(LIKENESS_TESTS)
  fetch(cmocka)
  set(WITH_EXAMPLES OFF CACHE INTERNAL "")
  add_subdirectory(${cmocka} ${made}/cmocka EXCLUDE_FROM_ALL)
  target_include_directories(cmocka SYSTEM INTERFACE $<BUILD_INTERFACE:${cmocka}/include>)
  set_target_properties(cmocka PROPERTIES C_VISIBILITY_PRESET default C_EXTENSIONS ON)
  add_library(third_party_cmocka ALIAS cmocka)
endif()

if(MINGW)
  # Its start-up code and its printf are linked in.
  credit_file("The MinGW-w64 runtime, on Windows only" /usr/share/doc/mingw-w64-common/copyright)
endif()
