#include "pixel/kernels.h"

#if defined(__x86_64__) || defined(__i386__)
#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define BYTE_SIGNS __builtin_ia32_pmovmskb256
#define KERNELS avx2_kernels
#include "pixel/kernels_template.h"
#endif
