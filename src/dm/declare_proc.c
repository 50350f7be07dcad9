/* The headers of procs, and which lines are their bodies. */
#include "dm/declare.h"

bool dm_keep_line(DmTree *tree, Span text, const DmPassage *like, DmPassage *out) {
    DmLine *line = dm_allocate(tree, sizeof *line);
    const char *kept = dm_keep(tree, text);
    if (!line || !kept) {
        return false;
    }
    *line = (DmLine){0, like->lines->number, like->lines->indent, DM_LINE_COMPOUND};
    *out = (DmPassage){NULL, like->file, kept, line, 1, like->moment};
    return true;
}

bool dm_add_to_body(DmDeclarer *declarer, const DmPassage *line) {
    DmPassage *last = declarer->body.last;
    if (last && last->text == line->text && last->lines + last->count == line->lines &&
        last->moment == line->moment) {
        last->count++;
        return true;
    }
    DmPassage *passage = dm_allocate(declarer->tree, sizeof *passage);
    if (passage) {
        *passage = *line;
        *(last ? &last->next : &declarer->body.proc->body) = passage;
        declarer->body.last = passage;
    }
    return passage != NULL;
}

const char *dm_read_body(DmDeclarer *declarer, const char *text, bool ends_at_brace) {
    const char *end = dm_find(text, "{}");
    for (; *end == '{' || (*end == '}' && declarer->body.braces > 0); end = dm_find(end + 1, "{}")) {
        declarer->body.braces += *end == '{' ? 1 : SIZE_MAX;
        if (ends_at_brace && declarer->body.braces == 0) {
            end++;
            break;
        }
    }
    DmPassage line = declarer->line;
    bool is_whole = !*end && text == line.text + line.lines->offset;
    bool done = end == text ||
                ((is_whole || dm_keep_line(declarer->tree, dm_span(text, end), &declarer->line, &line)) &&
                 dm_add_to_body(declarer, &line));
    return done ? end : NULL;
}

static const char *skip_return_type(const char *at) {
    if (!dm_word_is(dm_span(at, dm_word_end(at)), "as")) {
        return at;
    }
    do {
        at = dm_skip_spaces(*at == '|' ? at + 1 : at + 2);
        while (*at == '/' || dm_word_end(at) > at) {
            at = dm_word_end(at + 1);
        }
        at = *at == '(' ? dm_find(at + 1, ")") : at;
        at = dm_skip_spaces(at + (*at == ')'));
    } while (*at == '|');
    return at;
}

const char *dm_read_proc(DmDeclarer *declarer, DmHead head, bool lasts) {
    DmTree *tree = declarer->tree;
    const DmName *name = dm_add_name(tree, head.last);
    if (!name) {
        return NULL;
    }
    /* BYOND drops a proc that stands among vars. */
    DmProc *proc = head.scope.mode == DM_IN_VAR
                       ? dm_allocate(tree, sizeof *proc)
                       : dm_add_proc(tree, head.scope.type, name, head.scope.flags | declarer->flags);
    if (!proc) {
        return NULL;
    }
    const char *end = head.end;
    proc->parameters = "()";
    if (*end == '(') {
        end = dm_find(end + 1, ")");
        end += *end == ')';
        proc->parameters = lasts && !*end ? head.end : dm_keep(tree, dm_span(head.end, end));
    }
    proc->place = dm_declarer_place(declarer);
    proc->moment = declarer->line.moment;
    declarer->body.proc = proc;
    declarer->body.last = NULL;
    declarer->body.indent = declarer->line.lines->indent;
    end = skip_return_type(dm_skip_spaces(end));
    return *end && *end != ';' ? dm_read_body(declarer, end, *end == '{') : end;
}
