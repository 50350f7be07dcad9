/* The world's clock, which starts at a fixed moment and moves only while every proc sleeps. It is in UTC. */
#include "builtins/builtins.h"

#include "base/calendar.h"

#include <math.h>

/* DM counts tenths of a second from the start of 2000. */
enum { SECONDS_TO_2000 = 946684800, TENTHS_A_DAY = 864000, TENTHS_AN_HOUR = 36000 };

typedef enum { TIME, REAL_TIME, TIME_OF_DAY, TICK_LAG, FPS } Reading;

static double real_time(const Vm *vm) {
    return (double)(runtime_of(vm)->options.start_time - SECONDS_TO_2000) * 10 + vm->counters.time;
}

static Value read_clock(Vm *vm, Object *world, const Var *var) {
    (void)world;
    double readings[] = {vm->counters.time, real_time(vm), fmod(real_time(vm), TENTHS_A_DAY),
                         vm->counters.tick_lag, 10 / vm->counters.tick_lag};
    return number_value((float)readings[var->accessor->detail]);
}

static bool set_tick(Vm *vm, Object *world, const Var *var, Value value) {
    (void)world;
    double number = as_number(value);
    if (number > 0) {
        vm->counters.tick_lag = CLAMP(var->accessor->detail == FPS ? 10 / number : number, 0.01, 1e6);
    }
    return true;
}

/* Gives how much of the format it took. */
static size_t append_field(Buffer *out, const char *format, const struct tm *when) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    static const char *const days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                       "Thursday", "Friday", "Saturday"};
    const struct {
        const char *code, *name;
        int number; /* Without a name, the value; with one, how many of its letters. */
    } fields[] = {{"YYYY", NULL, when->tm_year + 1900},
                  {"YY", NULL, when->tm_year % 100},
                  {"Month", months[when->tm_mon], 9},
                  {"MMM", months[when->tm_mon], 3},
                  {"MM", NULL, when->tm_mon + 1},
                  {"Day", days[when->tm_wday], 9},
                  {"DDD", days[when->tm_wday], 3},
                  {"DD", NULL, when->tm_mday},
                  {"hh", NULL, when->tm_hour},
                  {"mm", NULL, when->tm_min},
                  {"ss", NULL, when->tm_sec}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strncmp(format, fields[i].code, strlen(fields[i].code)) == 0) {
            if (fields[i].name) {
                buffer_print(out, "%.*s", fields[i].number, fields[i].name);
            } else {
                buffer_print(out, "%02d", fields[i].number);
            }
            return strlen(fields[i].code);
        }
    }
    buffer_append(out, format, 1);
    return 1;
}

static Value time_to_text(Vm *vm, const NativeCall *call) {
    double tenths = as_number(argument(call, 0));
    /* So small a number is a time of this day. */
    if (tenths >= 0 && tenths < TENTHS_A_DAY) {
        tenths += real_time(vm) - fmod(real_time(vm), TENTHS_A_DAY);
    }
    tenths += (double)as_number(argument(call, 2)) * TENTHS_AN_HOUR;
    int64_t seconds = (int64_t)(fabs(tenths) < 1e13 ? floor(tenths / 10) : 0) + SECONDS_TO_2000;
    struct tm when = calendar_date(seconds);
    const Text *given = as_text(argument(call, 1));
    const char *format = given ? given->bytes : "DDD MMM DD hh:mm:ss YYYY";
    Buffer text = {0};
    for (size_t at = 0; format[at] && vm_charge(vm, 8);) {
        at += append_field(&text, format + at, &when);
    }
    return vm_text_from(vm, &text);
}

const Family time_family = {
    (const Native[]){{"/proc/time2text(timestamp, format, timezone)", .run = time_to_text}, {0}},
    (const Accessor[]){{"/world", "time", read_clock, refuse_to_set, .detail = TIME},
                       {"/world", "realtime", read_clock, refuse_to_set, .detail = REAL_TIME},
                       {"/world", "timeofday", read_clock, refuse_to_set, .detail = TIME_OF_DAY},
                       {"/world", "tick_lag", read_clock, set_tick, .detail = TICK_LAG},
                       {"/world", "fps", read_clock, set_tick, .detail = FPS},
                       {0}}};
