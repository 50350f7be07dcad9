/* For benchmarks that run another program. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <sys/types.h>

/* Ends the program with "could not WHAT" unless it is so. */
#define insist(is_so, what) ((is_so) ? (void)0 : could_not(what))
_Noreturn void could_not(const char *what);
double process_cpu_us(pid_t process);
/* With all that it holds. */
void remove_folder(const char *path);

#endif
