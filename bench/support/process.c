#include "support/process.h"

#include "base/error.h"
#include "support/measure.h"

#include <ftw.h>
#include <stdio.h>
#include <time.h>

void could_not(const char *what) {
    lk_error error;
    error_set(&error, LK_ERROR_SYSTEM, "could not %s", what);
    give_up(&error);
}

double process_cpu_us(pid_t process) {
    clockid_t clock = 0;
    struct timespec used = {0};
    insist(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0,
           "read a process's time");
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_folder(const char *path) {
    nftw(path, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}
