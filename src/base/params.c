#include "base/params.h"

#include <math.h>

const Json *optional_param(const Params *params, const char *key) {
    const Json *value = params->object ? json_member(params->object, key) : NULL;
    return value && value->type != JSON_NULL ? value : NULL;
}

const Json *required_param(const Params *params, const char *key, JsonType type) {
    const Json *value = optional_param(params, key);
    if (value && value->type == type) {
        return value;
    }
    error_set(params->error, LK_ERROR_INPUT, "\"%s\" must be %s", key, json_type_name(&(Json){.type = type}));
    return NULL;
}

const char *text_param(const Params *params, const char *key) {
    const Json *value = required_param(params, key, JSON_STRING);
    return value ? value->text : NULL;
}

bool read_text_param(const Params *params, const char *key, const char **value) {
    if (!optional_param(params, key)) {
        return true;
    }
    *value = text_param(params, key);
    return *value != NULL;
}

bool read_whole_param(const Params *params, const char *key, double lowest, double highest, double *value) {
    const Json *given = optional_param(params, key);
    if (given && (given->type != JSON_NUMBER || given->number != floor(given->number) ||
                  given->number < lowest || given->number > highest)) {
        return FAIL(params->error, LK_ERROR_INPUT, "\"%s\" must be a whole number from %.0f to %.0f", key,
                    lowest, highest);
    }
    *value = given ? given->number : *value;
    return true;
}

bool read_switch_param(const Params *params, const char *key, bool *value) {
    const Json *given = optional_param(params, key);
    /* The game writes its booleans as 1 and 0. */
    bool is_bit = given && given->type == JSON_NUMBER && (given->number == 0 || given->number == 1);
    if (given && !is_bit && !required_param(params, key, JSON_BOOLEAN)) {
        return false;
    }
    *value = given ? given->number != 0 : *value;
    return true;
}
