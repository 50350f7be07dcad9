set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(LIKENESS_STRICT)
  add_compile_options(-Werror)
endif()

# The same input gives the same pixels everywhere: no fused multiply-add, and no x87.
add_compile_options(-ffp-contract=off -fno-math-errno)
include(CheckSymbolExists)
check_symbol_exists(__i386__ "" LIKENESS_FOR_I386)
if(LIKENESS_FOR_I386)
  add_compile_options(-msse2 -mfpmath=sse)
endif()

if(LIKENESS_SANITIZE)
  add_compile_options(-fsanitize=${LIKENESS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LIKENESS_SANITIZE})
endif()
