#include "pixel/kernels.h"

#if defined(__x86_64__) || defined(__i386__)
#define LANES 4
#define TARGET __attribute__((target("sse2")))
#define BYTE_SIGNS __builtin_ia32_pmovmskb128
#define KERNELS sse2_kernels
#include "pixel/kernels_template.h"
#endif
