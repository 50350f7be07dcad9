/* A first-in, first-out list from which any node can be removed. Zeroed lists and nodes are empty. */
#ifndef SCHEDULE_WINDOW_LIST_H
#define SCHEDULE_WINDOW_LIST_H

#include <stddef.h>
#include <stdint.h>

typedef struct ListNode {
    struct Window *window; /* NULL while out of the list. */
    struct ListNode *ahead, *behind;
    double since;
    uint64_t pass; /* The latest to have begun when it joined. */
} ListNode;

typedef struct {
    ListNode *first, *last;
    size_t count;
} WindowList;

static inline void window_list_append(WindowList *list, ListNode *node) {
    node->ahead = list->last;
    node->behind = NULL;
    *(list->last ? &list->last->behind : &list->first) = node;
    list->last = node;
    list->count++;
}

static inline void window_list_remove(WindowList *list, ListNode *node) {
    *(node->ahead ? &node->ahead->behind : &list->first) = node->behind;
    *(node->behind ? &node->behind->ahead : &list->last) = node->ahead;
    list->count--;
}

#endif
