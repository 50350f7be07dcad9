# Other projects' source, from Debian 13's archive. Each is pinned by its path there, by the SHA-1 that names it in
# Debian's snapshots once the archive has dropped it, and by the SHA-256 that is checked.
set(LIKENESS_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH "Where fetched source is kept, for all builds")
set(LIKENESS_MIRROR http://deb.debian.org/debian CACHE STRING "The Debian mirror to fetch source from")
set(LIKENESS_SNAPSHOTS https://snapshot.debian.org CACHE STRING "Where to fetch source that the mirror lacks")

set(pin_yyjson y/yyjson/yyjson_0.10.0+ds.orig.tar.xz 6b643bbcc31881410d2106fd4138db9c63e6d721
    ae6fde69a193e10afab426ef13f113d6903446405f9db9ee98bfb572bd6c961a)
set(pin_nghttp2 n/nghttp2/nghttp2_1.64.0.orig.tar.gz 422ab3102d4d22ff363fbababe9f66e2ae38db45
    b452dc69a1fcbc9375389b8b154175d8b7b125cdd713fc426774c2b79a1ebd77)
set(pin_png libp/libpng1.6/libpng1.6_1.6.48.orig.tar.gz 4a0d9412d92e7052f187ba3287875b0220466306
    b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0)
set(pin_png_fixes libp/libpng1.6/libpng1.6_1.6.48-1+deb13u6.debian.tar.xz 2d82bfd126f10845ec1a24d1849f8afc984c661b
    26a8f1c2bed971ad68d3549b7cd9b517e8f2ed2f23f75a7ac348452e25c87133)
set(pin_zlib z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz 3b19b81105d3436095134a648c521b678905eaac
    60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb)
set(pin_deflate libd/libdeflate/libdeflate_1.23.orig.tar.gz 13dfd968e1d3dd8600d688330d195feae7e2afa8
    1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f)
set(pin_xxhash x/xxhash/xxhash_0.8.3.orig.tar.gz 6caf7421bbcb2be76006f31ab514d484a8d8b628
    aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
set(pin_gif g/giflib/giflib_5.2.2.orig.tar.gz 608ba98d2dd8d03dfa7476f434d57de50a33e10b
    be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb)
set(pin_pcre2 p/pcre2/pcre2_10.46.orig.tar.gz 6858f0eb287c8285f53a038c8a95dc43ba51c653
    8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07)
set(pin_md libm/libmd/libmd_1.1.0.orig.tar.xz 72718d5ffad112b702ba84fd40900486f8179642
    1bd6aa42275313af3141c7cf2e5b964e8b1fd488025caf2f971f43b00776b332)
set(pin_uv libu/libuv1/libuv1_1.50.0.orig.tar.gz 6485caf9ce8bc449178acdded6f0fcd787343f00
    ec9de6ecf2a780fd2afb3b007947d2cd57c3bb17f3b9e721a66774980d35cd4d)
set(pin_wslay w/wslay/wslay_1.1.1.orig.tar.gz 5ea98e275052d2c76e871d401e07ac4d276deaed
    7b9f4b9df09adaa6e07ec309b68ab376c0db2cfd916613023b52a47adfda224a)
set(pin_sqlite s/sqlite3/sqlite3_3.46.1.orig.tar.xz 0a1dee600409dded148a8595d8f8b7b7c6a3c2a9
    d0cdd2ece271b29e7ce18095745d892517ee26d0f270065b3a25c2e9eb11639c)
set(pin_cmocka c/cmocka/cmocka_1.1.7.orig.tar.xz 04cf44545a22e7182803a092a30af5c1a42c31bc
    810570eb0b8d64804331f82b29ff47c790ce9cd6b163e98d47a4807047ecad82)

function(has_checksum file sha256 answer)
  set(found "")
  if(EXISTS ${file})
    file(SHA256 ${file} found)
  endif()
  string(COMPARE EQUAL "${found}" ${sha256} is_equal)
  set(${answer} ${is_equal} PARENT_SCOPE)
endfunction()

# Only a download with the right checksum is kept, since a proxy may answer with a page of its own.
function(download path sha1 sha256 archive)
  has_checksum(${archive} ${sha256} is_right)
  if(is_right)
    return()
  endif()
  set(failures "")
  if(EXISTS ${archive})
    set(failures "  The copy that is there has the wrong checksum.\n")
  endif()
  foreach(address ${LIKENESS_MIRROR}/pool/main/${path} ${LIKENESS_SNAPSHOTS}/file/${sha1})
    file(DOWNLOAD ${address} ${archive}.part STATUS status INACTIVITY_TIMEOUT 60 TLS_VERIFY ON)
    has_checksum(${archive}.part ${sha256} is_right)
    if(is_right)
      file(RENAME ${archive}.part ${archive})
      return()
    endif()
    file(REMOVE ${archive}.part)
    list(GET status 1 cause)
    if(status MATCHES "^0;")
      set(cause "it has the wrong checksum")
    endif()
    string(APPEND failures "  ${address}: ${cause}\n")
  endforeach()
  message(FATAL_ERROR "${archive} could not be fetched. You can put a copy there.\n${failures}")
endfunction()

# Sets NAME to the folder of that source, which is fetched if need be. Any further arguments are a shell command
# that prepares a fresh copy.
function(fetch name)
  list(GET pin_${name} 0 path)
  get_filename_component(archive ${path} NAME)
  string(SHA1 version "${pin_${name}} ${ARGN}")
  string(SUBSTRING ${version} 0 8 version)
  set(folder ${LIKENESS_SOURCES}/${name}-${version})
  set(${name} ${folder} PARENT_SCOPE)

  file(LOCK ${LIKENESS_SOURCES} DIRECTORY GUARD FUNCTION)
  if(IS_DIRECTORY ${folder})
    return()
  endif()
  download(${pin_${name}} ${LIKENESS_SOURCES}/${archive})
  file(REMOVE_RECURSE ${folder}.part)
  file(ARCHIVE_EXTRACT INPUT ${LIKENESS_SOURCES}/${archive} DESTINATION ${folder}.part)
  file(GLOB unpacked ${folder}.part/*)
  if(ARGN)
    execute_process(COMMAND sh -ec "${ARGN}" WORKING_DIRECTORY ${unpacked} RESULT_VARIABLE failed OUTPUT_VARIABLE log
                    ERROR_VARIABLE log)
    if(failed)
      message(FATAL_ERROR "${archive} could not be prepared:\n${log}")
    endif()
  endif()
  file(RENAME ${unpacked} ${folder})
  file(REMOVE_RECURSE ${folder}.part)
endfunction()

# Notes the licence of something that is compiled in, for cmake/copyright.cmake.
function(credit project text)
  string(STRIP "${text}" text)
  set_property(GLOBAL APPEND_STRING PROPERTY credits "\n======== ${project} ========\n\n${text}\n")
endfunction()

function(credit_file project licence)
  file(READ ${licence} text)
  credit("${project}" "${text}")
endfunction()

# Makes the library third_party_NAME from the C files, named without their endings, in a folder of fetched source.
function(add_third_party name folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/\\1.c" OUTPUT_VARIABLE sources)
  add_library(third_party_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(third_party_${name} PROPERTIES C_EXTENSIONS ON)
  # Optimised and not sanitized, as the system's own libraries are.
  target_compile_options(third_party_${name} PRIVATE -w -O2 -g0 -fno-sanitize=all)
  target_include_directories(third_party_${name} SYSTEM PUBLIC ${folder})
endfunction()
