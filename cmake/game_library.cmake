# One self-contained game library, and the program that CI loads it with. scripts/dist builds four of these.
add_compile_options(-ffunction-sections -fdata-sections)
add_compile_definitions(_GNU_SOURCE)
add_link_options(-static-libgcc -s LINKER:--gc-sections)

if(WIN32)
  set(system windows)
  add_compile_definitions(_WIN32_WINNT=0x0601 WIN32_LEAN_AND_MEAN)
  # GCC takes our formats for Microsoft's, though MinGW's own printf reads them, and warns inside its isinf.
  add_compile_options(-Wno-format -Wno-float-conversion)
  add_link_options(LINKER:--no-insert-timestamp)
  if(LIKENESS_FOR_I386)
    # The C library calls back, as qsort does, on a stack that it aligns to four bytes.
    add_compile_options(-mstackrealign)
  else()
    # GCC spills AVX registers as if the stack were aligned to 32 bytes, which it cannot arrange here.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
else()
  set(system posix)
  # Without these, stat fails in a 32-bit process on a large file system, or after 2038.
  add_compile_definitions(_FILE_OFFSET_BITS=64 _TIME_BITS=64)
  add_link_options(LINKER:--exclude-libs,ALL LINKER:-z,defs LINKER:-z,relro LINKER:-z,now)
endif()

include(cmake/third_party.cmake)
include_directories(include src)
add_compile_definitions(LIKENESS_VERSION="${PROJECT_VERSION}")

set(folders base base/${system} pixel icon appearance render preview schedule recipe)
list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.c")
file(GLOB core_sources CONFIGURE_DEPENDS ${folders})
# A game has no use for GIFs.
list(FILTER core_sources EXCLUDE REGEX "gif_write")
add_library(core STATIC ${core_sources})
target_link_libraries(core PUBLIC third_party m)

file(GLOB byond_sources CONFIGURE_DEPENDS src/byond/*.c src/byond/exports/*.c)
add_library(likeness_byond MODULE ${byond_sources})
target_link_libraries(likeness_byond PRIVATE core)
if(WIN32)
  set_target_properties(likeness_byond PROPERTIES PREFIX "")
endif()
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  set_target_properties(likeness_byond PROPERTIES OUTPUT_NAME likeness_byond64)
endif()

add_executable(host tests/game_library/host.c)
target_link_libraries(host PRIVATE core ${CMAKE_DL_LIBS})

install(TARGETS likeness_byond DESTINATION .)
install(FILES ${PROJECT_BINARY_DIR}/THIRD-PARTY.txt LICENSE DESTINATION .)
