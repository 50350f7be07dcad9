/* Labels, and goto, break and continue. */
#include "compile/unit.h"

enum { MOST_LABELS = 1024 };

struct Destination {
    Destination *earlier;
    const DmNode *node;
    const DmNode *block; /* That it stands in. */
    int count;           /* With the earlier ones. */
    Label label;
};

static void add_destination(Unit *unit, const DmNode *node, const DmNode *block) {
    int count = unit->destinations ? unit->destinations->count : 0;
    if (count == MOST_LABELS) {
        dm_fail(unit->builder.error, node->place, LK_ERROR_LIMIT, "this proc is past the limit of %d labels",
                MOST_LABELS);
        return;
    }
    Destination *destination = unit_scratch(unit, sizeof *destination);
    if (destination) {
        *destination =
            (Destination){.earlier = unit->destinations, .node = node, .block = block, .count = count + 1};
        unit->destinations = destination;
    }
}

void find_destinations(Unit *unit, DmNode *body) {
    for (DmNode *item = body->items; item; item = item->next) {
        if (item->kind == NODE_LABEL) {
            add_destination(unit, item, body);
        }
        for (DmNode *node = item; node && node->kind >= NODE_BLOCK;
             node = node->kind == NODE_IF || node->kind == NODE_TRY ? node->third : NULL) {
            if (node->body || node->kind == NODE_BLOCK || node->kind == NODE_SWITCH) {
                find_destinations(unit, node->body ? node->body : node);
            }
        }
    }
}

/* The label in the innermost block around the goto, or else any of its name. */
static Label *find_label(const Unit *unit, const DmName *name) {
    Label *any = NULL;
    for (const Block *block = unit->blocks; block; block = block->outer) {
        for (Destination *destination = unit->destinations; destination; destination = destination->earlier) {
            if (destination->node->name == name && destination->block == block->node) {
                return &destination->label;
            }
            any = destination->node->name == name ? &destination->label : any;
        }
    }
    return any;
}

/* To continue with a label is to continue the outermost loop within it. */
static Label *find_exit(const Unit *unit, const DmNode *node) {
    bool continues = node->kind == NODE_CONTINUE;
    Exit *loop = NULL;
    for (Exit *exit = unit->exits; exit; exit = exit->outer) {
        loop = exit->is_loop ? exit : loop;
        if (exit->name == node->name && (node->name || exit->is_loop || !continues)) {
            return continues && loop ? &loop->next : &exit->end;
        }
    }
    return NULL;
}

void compile_jump(Unit *unit, const DmNode *node) {
    Label *label = node->kind == NODE_GOTO ? find_label(unit, node->name) : find_exit(unit, node);
    if (label) {
        emit_jump(&unit->builder, OP_JUMP, 0, 0, 0, label);
    } else if (node->name) {
        builder_fail(&unit->builder, "there is no label %s here", node->name->text.start);
    } else {
        builder_fail(&unit->builder, "this %s is in no loop",
                     node->kind == NODE_BREAK ? "break" : "continue");
    }
}

void compile_labelled(Unit *unit, const DmNode *label, DmNode *body) {
    for (Destination *destination = unit->destinations; destination; destination = destination->earlier) {
        if (destination->node == label) {
            place_label(&unit->builder, &destination->label);
        }
    }
    Exit exit = {.outer = unit->exits, .name = label->name};
    unit->exits = &exit;
    compile_statement(unit, body);
    unit->exits = exit.outer;
    place_label(&unit->builder, &exit.end);
}
