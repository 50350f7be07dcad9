set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# For our own code. The other settings here hold for bundled libraries too.
set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(LIKENESS_STRICT)
  list(APPEND warnings -Werror)
endif()

# The same input gives the same pixels everywhere: no fused multiply-add, no x87, and one kind of char.
add_compile_options(-ffp-contract=off -fno-math-errno -fsigned-char)
include(CheckSymbolExists)
check_symbol_exists(__i386__ "" LIKENESS_FOR_I386)
if(LIKENESS_FOR_I386)
  add_compile_options(-msse2 -mfpmath=sse)
endif()

if(WIN32)
  set(system windows)
  add_compile_definitions(WIN32_LEAN_AND_MEAN)
  # GCC takes our formats for Microsoft's, though MinGW's own printf reads them, and warns inside its isinf.
  list(APPEND warnings -Wno-format -Wno-float-conversion)
  add_link_options(-static LINKER:--no-insert-timestamp)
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
  add_compile_definitions(_FILE_OFFSET_BITS=64 $<$<BOOL:${LIKENESS_FOR_I386}>:_TIME_BITS=64>)
endif()

if(LIKENESS_BUNDLED)
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(-static-libgcc $<$<CONFIG:Release>:-s> LINKER:--gc-sections)
  if(NOT WIN32)
    add_link_options(LINKER:-z,defs LINKER:-z,relro LINKER:-z,now)
  endif()
endif()

if(LIKENESS_SANITIZE)
  add_compile_options(-fsanitize=${LIKENESS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  set_source_files_properties(src/vm/memory.c PROPERTIES COMPILE_DEFINITIONS LIKENESS_SANITIZED)
  add_link_options(-fsanitize=${LIKENESS_SANITIZE})
endif()
