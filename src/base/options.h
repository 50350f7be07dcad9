/* Tables of named options, and the one reader of their values, whether those come from a command line, a
 * query or a JSON object. Messages about a value begin with its option's name. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/json.h"

enum { MOST_REPEATS = 64, MOST_OPTIONS = 32, UNCHOSEN = -1 };

typedef struct {
    const char *items[MOST_REPEATS];
    size_t count;
} TextList;

typedef enum {
    OPTION_FLAG,   /* bool */
    OPTION_TEXT,   /* const char * */
    OPTION_WORD,   /* const char *: a word of `value_name` or a number, which the table's maker checks */
    OPTION_LIST,   /* TextList */
    OPTION_WHOLE,  /* int64_t, within the range */
    OPTION_NUMBER, /* double, within the range */
    OPTION_CHOICE, /* int: its place among the words of `value_name`, which "|" parts */
    OPTION_OBJECT  /* const Json *, so only from JSON */
} OptionKind;

/* A table of them ends with a zeroed one. */
typedef struct {
    const char *name, *value_name, *help;
    OptionKind kind;
    void *place;
    int64_t lowest, highest;
} Option;

/* Appends those of `more` that `names` lists, parted by spaces; or all of them, if it is NULL. */
void options_add(Option options[MOST_OPTIONS + 1], const Option *more, const char *names);
/* In any letter case, and with "_" for "-". NULL if there is none. */
Option *option_named(const Option *options, Span name);
/* `no option PREFIXname; did you mean ...?` Without a prefix, names are spelt with "_". */
void option_explain_unknown(const Option *options, const char *prefix, Span name, lk_error *error);

/* Text is borrowed. A flag is set by "", "1" or "true", and cleared by "0" or "false". */
bool option_read(const Option *option, const char *value, lk_error *error);
/* An object, or no options from empty text, null or DM's []. A member that is null counts as left out. Text
 * and objects last as long as the document, which the caller zeroes and frees. */
bool options_read_json(const Option *options, JsonDocument *document, Span text, lk_error *error);

#endif
