#include "base/calendar.h"

#include "base/util.h"

#include <inttypes.h>

enum { SECONDS_A_DAY = 86400, DAYS_IN_400_YEARS = 146097, THURSDAY = 4 };

static int64_t remainder_of(int64_t number, int64_t divisor) {
    return (number % divisor + divisor) % divisor;
}

static int days_in_year(int64_t year) {
    return 365 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

static int days_in_month(int month, int64_t year) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month] + (month == 1 && days_in_year(year) == 366);
}

struct tm calendar_date(int64_t seconds) {
    int time = (int)remainder_of(seconds, SECONDS_A_DAY);
    int64_t days = (seconds - time) / SECONDS_A_DAY;
    int day = (int)remainder_of(days, DAYS_IN_400_YEARS);
    int64_t year = 1970 + (days - day) / DAYS_IN_400_YEARS * 400;
    for (; day >= days_in_year(year); year++) {
        day -= days_in_year(year);
    }
    struct tm date = {.tm_sec = time % 60,
                      .tm_min = time / 60 % 60,
                      .tm_hour = time / 3600,
                      .tm_year = (int)(year - 1900),
                      .tm_wday = (int)remainder_of(days + THURSDAY, 7),
                      .tm_yday = day};
    for (; day >= days_in_month(date.tm_mon, year); date.tm_mon++) {
        day -= days_in_month(date.tm_mon, year);
    }
    date.tm_mday = day + 1;
    return date;
}

/* The codes that stand for others. */
static const char *expansion_of(char code) {
    static const char *const expansions[] = {
        "c%a %b %e %T %Y", "D%m/%d/%y", "F%Y-%m-%d", "h%b", "n\n", "r%I:%M:%S %p",
        "R%H:%M",          "t\t",       "T%H:%M:%S", "x%D", "X%T", "ZGMT",
        "z+0000",          "%%"};
    for (size_t i = 0; i < COUNT_OF(expansions); i++) {
        if (expansions[i][0] == code) {
            return expansions[i] + 1;
        }
    }
    return NULL;
}

static bool append_number(Buffer *out, char code, int64_t seconds) {
    struct tm date = calendar_date(seconds);
    int weekday = (date.tm_wday + 6) % 7 + 1;
    /* An ISO week belongs to the year of its Thursday. */
    struct tm thursday = calendar_date(seconds + (int64_t)(THURSDAY - weekday) * SECONDS_A_DAY);
    int hour = (date.tm_hour + 11) % 12 + 1;
    const struct {
        char code;
        int digits; /* Negative to pad with spaces. */
        int64_t value;
    } numbers[] = {{'C', 2, (date.tm_year + 1900) / 100},
                   {'d', 2, date.tm_mday},
                   {'e', -2, date.tm_mday},
                   {'g', 2, remainder_of(thursday.tm_year, 100)},
                   {'G', 1, thursday.tm_year + 1900},
                   {'H', 2, date.tm_hour},
                   {'I', 2, hour},
                   {'j', 3, date.tm_yday + 1},
                   {'k', -2, date.tm_hour},
                   {'l', -2, hour},
                   {'m', 2, date.tm_mon + 1},
                   {'M', 2, date.tm_min},
                   {'s', 1, seconds},
                   {'S', 2, date.tm_sec},
                   {'u', 1, weekday},
                   {'U', 2, (date.tm_yday + 7 - date.tm_wday) / 7},
                   {'V', 2, thursday.tm_yday / 7 + 1},
                   {'w', 1, date.tm_wday},
                   {'W', 2, (date.tm_yday + 8 - weekday) / 7},
                   {'y', 2, remainder_of(date.tm_year, 100)},
                   {'Y', 1, date.tm_year + 1900}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].code == code) {
            int digits = numbers[i].digits;
            buffer_print(out, digits < 0 ? "%*" PRId64 : "%0*" PRId64, MAX(digits, -digits),
                         numbers[i].value);
            return true;
        }
    }
    return false;
}

static bool append_word(Buffer *out, char code, int64_t seconds) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    static const char *const days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                       "Thursday", "Friday", "Saturday"};
    static const char *const halves[] = {"AM", "PM", "am", "pm"};
    if (!code || !strchr("aAbBpP", code)) {
        return false;
    }
    struct tm date = calendar_date(seconds);
    const char *word = code == 'a' || code == 'A'   ? days[date.tm_wday]
                       : code == 'b' || code == 'B' ? months[date.tm_mon]
                                                    : halves[(code == 'P') * 2 + date.tm_hour / 12];
    buffer_append(out, word, code == 'a' || code == 'b' ? 3 : strlen(word));
    return true;
}

void calendar_append(Buffer *out, char code, int64_t seconds) {
    const char *expansion = expansion_of(code);
    for (const char *at = expansion; at && *at; at++) {
        if (*at == '%' && at[1]) {
            calendar_append(out, *++at, seconds);
        } else {
            buffer_append(out, at, 1);
        }
    }
    if (!expansion && !append_word(out, code, seconds) && !append_number(out, code, seconds)) {
        buffer_print(out, "%%%c", code);
    }
}
