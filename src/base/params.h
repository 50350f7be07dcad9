/* Reads the members of a request's JSON object. A wrong one gives an error that names it. */
#ifndef BASE_PARAMS_H
#define BASE_PARAMS_H

#include "base/json.h"

typedef struct {
    const Json *object; /* NULL counts as an empty one. */
    lk_error *error;
} Params;

/* Null counts as absent. */
const Json *optional_param(const Params *params, const char *key);
const Json *required_param(const Params *params, const char *key, JsonType type);
const char *text_param(const Params *params, const char *key);
/* These leave the value as it is if the param is absent. */
bool read_text_param(const Params *params, const char *key, const char **value);
bool read_whole_param(const Params *params, const char *key, double lowest, double highest, double *value);
bool read_switch_param(const Params *params, const char *key, bool *value);

#endif
