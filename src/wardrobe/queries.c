#include "wardrobe/queries.h"

#include "wardrobe/loader.h"

const char *wardrobe_species_id(const lk_wardrobe *wardrobe, size_t index) {
    const EntryList *species = &wardrobe->entries[KIND_SPECIES];
    return index < species->count ? species->items[index]->id : NULL;
}

const char *wardrobe_file(const lk_wardrobe *wardrobe, size_t index) {
    for (const Source *source = wardrobe->sources; source; source = source->next) {
        if (source->stamp.changed_ns != 0 && index-- == 0) {
            return source->path;
        }
    }
    return NULL;
}

size_t wardrobe_folder_count(const lk_wardrobe *wardrobe) {
    return wardrobe->folder_count;
}
