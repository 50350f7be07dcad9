# Makes a target third_party_NAME for each library that we use.
include(cmake/sources.cmake)
find_package(Threads REQUIRED)

# Debian 12 and Ubuntu 24.04 have neither of these two as a library, so they are always built here.
fetch(yyjson)
add_third_party(yyjson ${yyjson}/src yyjson)
target_compile_definitions(third_party_yyjson PUBLIC YYJSON_DISABLE_UTILS=1 YYJSON_DISABLE_NON_STANDARD=1 yyjson_api=)
credit_file(yyjson ${yyjson}/LICENSE)

if(LIKENESS_PROGRAM)
  # llhttp's source is TypeScript that writes C. Its release is that C, which Debian has only inside nghttp2.
  fetch(nghttp2)
  set(llhttp ${nghttp2}/third-party/llhttp)
  add_third_party(llhttp ${llhttp}/src api http llhttp)
  target_include_directories(third_party_llhttp SYSTEM PUBLIC ${llhttp}/include)
  credit_file(llhttp ${llhttp}/LICENSE-MIT)
endif()

if(LIKENESS_BUNDLED)
  include(cmake/bundled.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
function(add_system_library name module)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  add_library(third_party_${name} ALIAS PkgConfig::${name})
endfunction()

# For those that some systems ship with no pkg-config file.
function(add_library_by_header name header)
  find_path(${name}_HEADERS ${header} REQUIRED)
  add_library(third_party_${name} INTERFACE)
  target_include_directories(third_party_${name} SYSTEM INTERFACE ${${name}_HEADERS})
  if(ARGN)
    find_library(${name}_LIBRARY ${ARGN} REQUIRED)
    target_link_libraries(third_party_${name} INTERFACE ${${name}_LIBRARY})
  endif()
endfunction()

add_system_library(png libpng)
add_system_library(deflate libdeflate)
add_system_library(pcre2 libpcre2-8)
add_system_library(md libmd)
add_library_by_header(gif gif_lib.h gif)

# Only its header is used, so that hashing is inlined.
add_library_by_header(xxhash xxhash.h)
file(READ ${xxhash_HEADERS}/xxhash.h header LIMIT 4096)
string(FIND "${header}" "*/" comment_end)
string(SUBSTRING "${header}" 0 ${comment_end} licence)
string(REGEX REPLACE "(^/|\n )\\* ?" "\n" licence "${licence}")
credit(xxHash "${licence}")

if(LIKENESS_PROGRAM)
  add_system_library(uv libuv>=1.44)
  add_library_by_header(wslay wslay/wslay.h wslay)
  add_system_library(sqlite sqlite3)
endif()
if(LIKENESS_TESTS)
  add_system_library(cmocka cmocka)
endif()
