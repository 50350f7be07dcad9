#include "diff/words.h"

#include <string.h>

enum { LONGEST_PARTED_NAME = 100 };

/* Only its hash is kept. A collision would cost some needless drawing, and no more. */
typedef struct {
    TableLink link;
    unsigned causes;
} Word;

static bool is_letter(char letter) {
    return (letter | ' ') >= 'a' && (letter | ' ') <= 'z';
}

static bool is_in_identifier(char letter) {
    return is_letter(letter) || (letter >= '0' && letter <= '9') || letter == '_';
}

static bool is_in_file_name(char letter) {
    return is_in_identifier(letter) || letter == '.' || letter == '-';
}

/* FNV-1a, which can fold the case as it goes. */
static uint64_t hash_word(Span word) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < word.length; i++) {
        hash = (hash ^ (uint8_t)(word.start[i] | ' ')) * UINT64_C(0x100000001b3);
    }
    return hash ^ hash >> 32;
}

void words_add(Words *words, Span word, unsigned causes) {
    if (!causes || !word.length) {
        return;
    }
    uint64_t hash = hash_word(word);
    Word *found = table_find(&words->table, hash, NULL, NULL);
    if (!found) {
        found = arena_array(&words->arena, 1, sizeof *found);
        if (!found || !table_insert(&words->table, &found->link, hash)) {
            words->failed = true;
            return;
        }
    }
    words->has_grown |= (causes & ~found->causes) != 0;
    found->causes |= causes;
}

static Span file_name_before(const char *text, const char *end) {
    const char *start = end;
    while (start > text && is_in_file_name(start[-1])) {
        start--;
    }
    return (Span){start, (size_t)(end - start)};
}

void words_add_file(Words *words, const char *path, unsigned causes) {
    words_add(words, file_name_before(path, path + strlen(path)), causes);
}

void words_add_parts(Words *words, const char *name, unsigned causes) {
    size_t length = strnlen(name, LONGEST_PARTED_NAME);
    for (size_t start = 0; start < length; start++) {
        bool starts_part = start == 0 || !is_letter(name[start - 1]);
        for (size_t end = start + 1; starts_part && end <= length; end++) {
            if (!is_letter(name[end]) || !is_letter(name[end - 1])) {
                words_add(words, (Span){name + start, end - start}, causes);
            }
        }
    }
}

unsigned words_find(const Words *words, Span word) {
    const Word *found = table_find(&words->table, hash_word(word), NULL, NULL);
    return found ? found->causes : 0;
}

unsigned words_in_code(const Words *words, const char *code) {
    unsigned causes = 0;
    for (const char *at = code; at && *at;) {
        const char *start = at;
        bool is_path = *at == '/';
        while (is_in_identifier(*at) || (is_path && *at == '/')) {
            at++;
        }
        if (at > start) {
            causes |= words_find(words, (Span){start, (size_t)(at - start)});
            continue;
        }
        if (*at == '\'' || *at == '"') {
            Span name = file_name_before(code, at);
            causes |= memchr(name.start, '.', name.length) ? words_find(words, name) : 0;
        }
        at++;
    }
    return causes;
}

void words_free(Words *words) {
    table_free(&words->table);
    arena_free(&words->arena);
}
