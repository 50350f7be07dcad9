#include "character/edits.h"

#include "base/util.h"
#include "character/edit.h"

static const EditKind *find_kind(const char *name) {
    static const EditKind *const families[] = {augment_edits, marking_edits};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const EditKind *kind = families[i]; kind->name; kind++) {
            if (text_equal(kind->name, name)) {
                return kind;
            }
        }
    }
    return NULL;
}

bool is_named_edit(const char *name) {
    return find_kind(name) != NULL;
}

bool write_named_edit(JsonWriter *patch, const lk_character *character, const char *name,
                      const Params *params) {
    const EditKind *kind = find_kind(name);
    return kind && kind->write(&(Edit){character, params, patch, params->error});
}
