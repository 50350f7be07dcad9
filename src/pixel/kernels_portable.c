/* For any processor. Where NEON is sure to be there, the compiler uses it. */
#ifdef __ARM_NEON
#define LANES 4
#else
#define LANES 1
#endif
#define TARGET
#define KERNELS portable_kernels
#include "pixel/kernels_template.h"
