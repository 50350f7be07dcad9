/* Lists whose links are in their members, so that adding and dropping take no search and cannot fail. A list
 * is a pointer to its first member, and must not move. */
#ifndef BASE_LINKS_H
#define BASE_LINKS_H

/* NOLINTBEGIN(bugprone-macro-parentheses): types and members' names cannot have them. */
#define LINKS_OF(Type)                                                                                       \
    struct {                                                                                                 \
        struct Type *next, **back;                                                                           \
    }

#define LINKS_ADD(first, member, links)                                                                      \
    ((member)->links.next = (first), (member)->links.back = &(first),                                        \
     (void)((first) && ((first)->links.back = &(member)->links.next)), (void)((first) = (member)))

#define LINKS_DROP(member, links)                                                                            \
    ((void)((member)->links.next && ((member)->links.next->links.back = (member)->links.back)),              \
     (void)(*(member)->links.back = (member)->links.next))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
