#include "wardrobe/widening.h"

#include "appearance/fields.h"
#include "base/util.h"

static const struct {
    const char *state;
    unsigned zones;
    Traits shape;
} maps[] = {
    {"l_arm", BIT(L_ARM), MUSCULAR},
    {"r_arm", BIT(R_ARM), MUSCULAR},
    {"l_leg", BIT(L_LEG), MUSCULAR},
    {"r_leg", BIT(R_LEG), MUSCULAR},
    {"legs", LEG_ZONES, MUSCULAR},
    {"l_leg_digi", BIT(L_LEG), MUSCULAR | DIGITIGRADE},
    {"r_leg_digi", BIT(R_LEG), MUSCULAR | DIGITIGRADE},
};

Widening widening_for_limb(Zone zone, Traits traits) {
    Widening widening = 0;
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        bool fits = maps[i].zones & BIT(zone) && maps[i].shape == (traits & (MUSCULAR | DIGITIGRADE));
        widening |= fits ? 1U << i : 0;
    }
    return widening;
}

bool follows_limbs(const Slot *slot) {
    return slot->kind == KIND_UNDERWEAR || text_equal(slot->id, "uniform") || text_equal(slot->id, "suit") ||
           text_equal(slot->id, "gloves") || text_equal(slot->id, "shoes");
}

bool widen(Interner *interner, const lk_list **filters, Widening widening, lk_error *error) {
    ListDraft draft = {0};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(maps); i++) {
        if (widening & 1U << i) {
            Filter filter = filter_defaults(FILTER_DISPLACE);
            filter.icon = "builtin/widening.dmi";
            filter.icon_state = maps[i].state;
            filter.size = 1;
            const void *interned = intern(interner, FILTER_SHAPE, &filter, error);
            done = interned && list_draft_push(&draft, interned, error);
        }
    }
    done = done && list_draft_extend(&draft, *filters, error) &&
           list_set(interner, filters, draft.entries, draft.count, error);
    list_draft_free(&draft);
    return done;
}
