/* For benchmarks that run another program. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* Ends the program with "could not WHAT" unless it is so. */
void insist(bool is_so, const char *what);
double process_cpu_us(pid_t process);
/* With all that it holds. */
void remove_folder(const char *path);

#endif
