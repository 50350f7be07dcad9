#include "spriter/showing.h"

lk_outfit outfit_to_show(Kind kind) {
    switch (kind) {
    case KIND_JOB:
        return LK_OUTFIT_JOB;
    case KIND_CLOTHING:
    case KIND_HELD:
        return LK_OUTFIT_LOADOUT;
    case KIND_MARKING:
    case KIND_AUGMENT:
    case KIND_BRAND:
    case KIND_FINISH:
    case KIND_IMPLANT:
        return LK_OUTFIT_NAKED;
    default:
        return LK_OUTFIT_UNDERWEAR;
    }
}

const Entry *hair_for_gradients(const lk_wardrobe *wardrobe) {
    const Entry *hair = wardrobe_find(wardrobe, KIND_HAIR, NULL, "long");
    return hair ? hair : wardrobe_first(wardrobe, KIND_HAIR);
}
