/* The order in which items are drawn. */
#include "render/item.h"

double sorting_layer(float layer) {
    return layer >= BACKGROUND_LAYER ? (double)layer - 2 * BACKGROUND_LAYER : layer;
}

static bool goes_before(const Item *a, const Item *b) {
    return a->plane != b->plane ? a->plane < b->plane : a->layer < b->layer;
}

void item_list_add(ItemList *list, Item *item) {
    list->is_unsorted |= list->last && goes_before(item, list->last);
    *(list->last ? &list->last->next : &list->first) = item;
    list->last = item;
    item->next = NULL;
}

static Item *merged(Item *earlier, Item *later) {
    Item *first = NULL;
    Item **end = &first;
    while (earlier && later) {
        Item **taken = goes_before(later, earlier) ? &later : &earlier;
        *end = *taken;
        end = &(*taken)->next;
        *taken = *end;
    }
    *end = earlier ? earlier : later;
    return first;
}

void item_list_sort(ItemList *list) {
    if (!list->is_unsorted) {
        return;
    }
    /* Run i holds 2^i items or none, like the digits of a binary counter. */
    Item *runs[32] = {0};
    for (Item *rest = list->first; rest;) {
        Item *run = rest;
        rest = rest->next;
        run->next = NULL;
        size_t i = 0;
        for (; runs[i]; i++) {
            run = merged(runs[i], run);
            runs[i] = NULL;
        }
        runs[i] = run;
    }
    *list = (ItemList){0};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        list->first = merged(runs[i], list->first);
    }
    for (Item *item = list->first; item; item = item->next) {
        list->last = item;
    }
}
