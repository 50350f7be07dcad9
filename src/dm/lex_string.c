/* Strings in all their forms, with their escapes, and the names of files. */
#include "base/util.h"
#include "dm/lexer.h"

static const struct {
    const char *word;
    DmTextMacro macro;
} text_macros[] = {{"the", DM_THE},
                   {"The", DM_THE_CAPITAL},
                   {"a", DM_A},
                   {"an", DM_A},
                   {"A", DM_A_CAPITAL},
                   {"An", DM_A_CAPITAL},
                   {"ref", DM_REF},
                   {"icon", DM_ICON},
                   {"roman", DM_ROMAN},
                   {"Roman", DM_ROMAN_CAPITAL},
                   {"he", DM_HE},
                   {"she", DM_HE},
                   {"He", DM_HE_CAPITAL},
                   {"She", DM_HE_CAPITAL},
                   {"his", DM_HIS},
                   {"His", DM_HIS_CAPITAL},
                   {"him", DM_HIM},
                   {"himself", DM_HIMSELF},
                   {"herself", DM_HIMSELF},
                   {"hers", DM_HERS},
                   {"Hers", DM_HERS_CAPITAL},
                   {"th", DM_TH},
                   {"s", DM_S}};

/* They style a client's output, and are nothing here. */
static const char *const style_macros[] = {"red",  "blue",   "green",   "black",    "yellow", "navy",
                                           "teal", "cyan",   "magenta", "beige",    "white",  "bold",
                                           "b",    "italic", "i",       "underline"};

static bool add_text(DmLexer *lexer, uint8_t kind, Span text) {
    const char *kept =
        lexer->text.failed ? NULL : arena_text(lexer->arena, text.length ? text.start : "", text.length);
    lexer->next.value = (DmValue){DM_TEXT, {.text = kept}};
    lexer_add(lexer, kind, 0);
    return kept || FAIL_MEMORY(lexer->error);
}

static const char *append_character(Buffer *out, const char *at, int most_digits) {
    uint32_t code = 0;
    for (; most_digits > 0 && hex_digit_value(*at) >= 0; most_digits--) {
        code = code * 16 + (uint32_t)hex_digit_value(*at++);
    }
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    unsigned char bytes[4] = {(unsigned char)(extra ? 0xff80U >> extra | (code >> 6 * extra & 0x1f) : code)};
    for (int i = 1; i <= extra; i++) {
        bytes[i] = (unsigned char)(0x80 | (code >> 6 * (extra - i) & 0x3f));
    }
    buffer_append(out, bytes, code && code <= 0x10ffff ? (size_t)extra + 1 : 0);
    return at;
}

static Span letters_at(const char *at) {
    const char *end = at;
    while (dm_starts_word(*end) && *end != '_') {
        end++;
    }
    return dm_span(at, end);
}

static bool is_style(Span word) {
    for (size_t i = 0; i < COUNT_OF(style_macros); i++) {
        if (dm_word_is(word, style_macros[i])) {
            return true;
        }
    }
    return false;
}

/* `at` is past the backslash. Returns what follows the escape. */
static const char *append_escape(DmLexer *lexer, const char *at) {
    Span word = letters_at(at);
    const char *past_space = at + word.length + (at[word.length] == ' ');
    if (dm_word_is(word, "improper") || dm_word_is(word, "proper")) {
        unsigned char mark[] = {DM_TEXT_MARK, *at == 'i' ? DM_MARK_IMPROPER : DM_MARK_PROPER};
        buffer_append(&lexer->text, mark, sizeof mark);
        return past_space;
    }
    if (is_style(word)) {
        return past_space;
    }
    if ((*at == 'x' || *at == 'u' || *at == 'U') && hex_digit_value(at[1]) >= 0) {
        return append_character(&lexer->text, at + 1, *at == 'x' ? 2 : 4 + 2 * (*at == 'U'));
    }
    if (*at == '\n' || *at == ' ') {
        return *at == ' ' ? at + 1 : dm_skip_spaces(at);
    }
    if (strncmp(at, "...", 3) == 0) {
        return at + 3;
    }
    if (*at == '<' || *at == '>') {
        buffer_append_text(&lexer->text, *at == '<' ? "&lt;" : "&gt;");
        return at + 1;
    }
    const char *letter = *at == 't' ? "\t" : at;
    buffer_append(&lexer->text, *at == 'n' ? "\n" : letter, 1);
    return at + 1;
}

static int text_macro_at(const char *at) {
    Span word = letters_at(at);
    for (size_t i = 0; word.length > 0 && i < COUNT_OF(text_macros); i++) {
        if (dm_word_is(word, text_macros[i].word)) {
            return (int)text_macros[i].macro;
        }
    }
    return -1;
}

static bool end_piece(DmLexer *lexer) {
    Span text = {lexer->text.data, lexer->text.size};
    bool done = (text.length == 0 && !lexer->text.failed) || add_text(lexer, TOKEN_CONSTANT, text);
    lexer->text.size = 0;
    return done;
}

/* `at` is at a text macro or an embedded value. */
static const char *read_insertion(DmLexer *lexer, const char *at, int depth) {
    if (!end_piece(lexer)) {
        return NULL;
    }
    if (*at == '[') {
        lexer_add(lexer, '[', 0);
        return lex_tokens(lexer, at + 1, depth + 1);
    }
    int macro = text_macro_at(at + 1);
    lexer_add(lexer, TOKEN_TEXT_MACRO, (uint8_t)macro);
    at += 1 + letters_at(at + 1).length;
    return at + (macro <= DM_A_CAPITAL && *at == ' ');
}

const char *lex_string(DmLexer *lexer, const char *at, int depth) {
    bool is_long = *at == '{';
    bool is_format = false;
    for (at += 1 + is_long; at && (*at != '"' || (is_long && at[1] != '}'));) {
        if (!*at || (*at == '\\' && !at[1])) {
            return lexer_fail(lexer, "this string never ends");
        }
        if (*at == '[' || (*at == '\\' && text_macro_at(at + 1) >= 0)) {
            if (!is_format) {
                lexer_add(lexer, TOKEN_FORMAT_START, 0);
            }
            is_format = true;
            at = read_insertion(lexer, at, depth);
        } else if (*at == '\\') {
            at = append_escape(lexer, at + 1);
        } else {
            size_t plain = strcspn(at + 1, "\\[\"") + 1;
            buffer_append(&lexer->text, at, plain);
            at += plain;
        }
    }
    bool done =
        at && (is_format ? end_piece(lexer)
                         : add_text(lexer, TOKEN_CONSTANT, (Span){lexer->text.data, lexer->text.size}));
    lexer->text.size = 0;
    if (is_format) {
        lexer_add(lexer, TOKEN_FORMAT_END, 0);
    }
    return done ? at + 1 + is_long : NULL;
}

const char *lex_verbatim(DmLexer *lexer, const char *at) {
    Span inside;
    const char *end = dm_quote_end(at, &inside);
    if (!end) {
        return lexer_fail(lexer, "this quote never ends");
    }
    if (*at == '@') {
        size_t first = inside.length > 0 && *inside.start == '\n';
        inside = (Span){inside.start + first, inside.length - first};
        inside.length -= inside.length > 0 && inside.start[inside.length - 1] == '\n';
        return add_text(lexer, TOKEN_CONSTANT, inside) ? end : NULL;
    }
    for (const char *letter = inside.start; letter < inside.start + inside.length; letter++) {
        buffer_append(&lexer->text, letter, letter[0] != '\\' || letter[1] != '\'');
    }
    bool done = add_text(lexer, TOKEN_FILE, (Span){lexer->text.data, lexer->text.size});
    lexer->text.size = 0;
    return done ? end : NULL;
}
