#include "dm/version.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/number.h"
#include "base/util.h"
#include "dm/scan.h"

enum { LATEST_MAJOR = 516, LATEST_BUILD = 9999 };

static uint32_t number_after(const char *script, const char *assignment) {
    const char *at = strstr(script, assignment);
    at = at ? at + strlen(assignment) : "";
    at += *at == '"' || *at == '\'';
    uint64_t number = 0;
    return number_parse_count(dm_span(at, dm_word_end(at)), &number) && number <= LATEST_BUILD
               ? (uint32_t)number
               : 0;
}

bool dm_complete_version(const Roots *roots, DmVersion *version, lk_error *error) {
    static const char *const scripts[] = {"dependencies.sh", "_build_dependencies.sh"};
    for (size_t i = 0; roots && !version->major && i < COUNT_OF(scripts); i++) {
        char found[PATH_SIZE];
        Buffer script = {0};
        lk_error fault = {0};
        if (roots_find(roots, scripts[i], found, NULL) && file_read(found, MEBIBYTE, &script, &fault)) {
            version->major = number_after(script.data, "BYOND_MAJOR=");
            version->build = version->build ? version->build : number_after(script.data, "BYOND_MINOR=");
        }
        buffer_free(&script);
        if (fault.status == LK_ERROR_MEMORY) {
            return FAIL_MEMORY(error);
        }
    }
    version->major = version->major ? version->major : LATEST_MAJOR;
    version->build = version->build ? version->build : LATEST_BUILD;
    return true;
}
