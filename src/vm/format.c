#include "vm/format.h"

#include "base/util.h"
#include "vm/errors.h"
#include "vm/object.h"

#include <math.h>
#include <stdio.h>

enum { USUAL_DIGITS = 6, MOST_DIGITS = 60, LARGEST_ROMAN = 100000 };

void vm_append_number(Buffer *out, float number, int digits) {
    char text[MOST_DIGITS + 16];
    char *start = text + sizeof text;
    bool fits = digits == 0 ? fabsf(number) <= 0x1p24F : digits >= USUAL_DIGITS && fabsf(number) < 1e6F;
    if (fits && number == truncf(number)) {
        /* Most numbers are these, and printf would take ten times as long. */
        for (int32_t rest = (int32_t)fabsf(number); rest > 0 || start == text + sizeof text; rest /= 10) {
            *--start = (char)('0' + rest % 10);
        }
        buffer_append_text(out, number < 0 ? "-" : "");
        buffer_append(out, start, (size_t)(text + sizeof text - start));
        return;
    }
    (void)snprintf(text, sizeof text, "%.*g", digits ? CLAMP(digits, 1, MOST_DIGITS) : USUAL_DIGITS,
                   isnan(number) ? NAN : number);
    /* The host's locale may write a comma. */
    text[strcspn(text, ",")] = strchr(text, ',') ? '.' : '\0';
    buffer_append_text(out, text);
}

static bool is_macro_at(Span text, size_t at, TextMacro macro) {
    return at + 1 < text.length && (uint8_t)text.start[at] == TEXT_ESCAPE &&
           text.start[at + 1] == (char)macro;
}

void append_without_macros(Buffer *out, Span text) {
    size_t start = 0;
    for (size_t at = 0; at < text.length; at++) {
        if (is_macro_at(text, at, TEXT_PROPER) || is_macro_at(text, at, TEXT_IMPROPER)) {
            buffer_append(out, text.start + start, at - start);
            start = ++at + 1;
        }
    }
    buffer_append(out, text.start + start, text.length - start);
}

static Value optional_var(Vm *vm, Value holder, Text *name) {
    const VmHandle *handle = as_handle(holder);
    if (handle && handle->kind->get_var) {
        return handle->kind->get_var(vm, handle, name);
    }
    const Var *var = as_object(holder) ? vm_find_var(vm, as_object(holder)->class, name) : NULL;
    return var ? vm_read(vm, as_object(holder), var) : ABSENT_VALUE;
}

Value vm_call_while_writing(Vm *vm, const Buffer *out, Proc *proc, Value src, const Value *arguments,
                            uint32_t count) {
    vm->bytes += out->capacity;
    Value result = vm_call(vm, proc, src, arguments, count);
    vm->bytes -= out->capacity;
    return result;
}

/* What an object is called, or NULL if it goes by its path. `is_name` is false for what operator"" gives. */
static const Text *object_text(Vm *vm, const Buffer *out, Value object, bool *is_name) {
    Proc *own = vm_find_proc(vm, as_object(object)->class, vm->names.to_text);
    *is_name = !own;
    return as_text(own ? vm_call_while_writing(vm, out, own, object, NULL, 0)
                       : optional_var(vm, object, vm->names.name));
}

static void append_name(Vm *vm, Buffer *out, const Text *name) {
    if (vm_has_room(vm, out->size + name->length) && vm_charge(vm, name->length / 8)) {
        append_without_macros(out, text_span(name));
    }
}

static void append_object(Vm *vm, Buffer *out, Value object, const Text *text) {
    if (text) {
        append_name(vm, out, text);
    } else {
        buffer_append_text(out, as_object(object)->class->type->path);
    }
}

static void append_proc(Buffer *out, const DmProc *proc) {
    const char *word = proc->flags & DM_VERB ? "/verb" : "/proc";
    buffer_print(out, "%s%s/%s", proc->owner->path, proc->flags & DM_DECLARED ? word : "",
                 proc->name->text.start);
}

void vm_append_text(Vm *vm, Buffer *out, Value value) {
    bool is_name;
    const VmHandle *handle = as_handle(value);
    if (is_number(value)) {
        vm_append_number(out, as_number(value), 0);
    } else if (as_text(value) || as_path(value)) {
        const Text *text = pointer_in(value);
        if (vm_has_room(vm, out->size + text->length)) {
            buffer_append(out, text->bytes, text->length);
        }
    } else if (as_object(value)) {
        append_object(vm, out, value, object_text(vm, out, value, &is_name));
    } else if (as_type(value) || as_list(value)) {
        buffer_append_text(out, (as_type(value) ? as_type(value) : vm_class_of(vm, value))->type->path);
    } else if (as_proc(value)) {
        append_proc(out, as_proc(value)->source);
    } else if (handle && handle->kind->to_text) {
        vm_append_text(vm, out, handle->kind->to_text(vm, handle));
    }
}

Text *vm_to_text(Vm *vm, Value value) {
    if (as_text(value)) {
        return as_text(value);
    }
    Buffer text = {0};
    vm_append_text(vm, &text, value);
    return as_text(vm_text_from(vm, &text));
}

typedef struct {
    Vm *vm;
    Buffer out;
    const Value *values;
    uint32_t count, next;
    TextMacro article; /* Waits for the next value. */
} Formatter;

typedef enum { NEUTER, MALE, FEMALE, PLURAL, GENDERS } Gender;

static Gender gender_of(Vm *vm, Value value) {
    static const char *const names[GENDERS] = {"neuter", "male", "female", "plural"};
    const Text *gender = as_text(optional_var(vm, value, vm->names.gender));
    for (Gender each = MALE; gender && each < GENDERS; each++) {
        if (text_equal(gender->bytes, names[each])) {
            return each;
        }
    }
    return NEUTER;
}

static bool is_improper(Span name) {
    if (is_macro_at(name, 0, TEXT_PROPER) || is_macro_at(name, 0, TEXT_IMPROPER)) {
        return is_macro_at(name, 0, TEXT_IMPROPER);
    }
    name = span_trimmed(name);
    return name.length > 0 && !(name.start[0] >= 'A' && name.start[0] <= 'Z');
}

/* Tags do not count as the start of a sentence. */
static bool starts_sentence(const Buffer *out) {
    bool is_in_tag = false;
    for (size_t at = out->size; at > 0; at--) {
        char before = out->data[at - 1];
        if (!is_in_tag && !strchr(" \t>", before)) {
            return strchr(".!?\n", before) != NULL;
        }
        is_in_tag = before == '>' || (is_in_tag && before != '<');
    }
    return true;
}

static void append_article(Formatter *formatter, TextMacro article, Value value, Span name) {
    bool is_capital = article == TEXT_THE_CAPITAL || article == TEXT_A_CAPITAL;
    const char *word = is_capital ? "The " : "the ";
    if (article == TEXT_A || article == TEXT_A_CAPITAL) {
        static const char *const words[][2] = {{"a ", "A "}, {"an ", "An "}, {"some ", "Some "}};
        size_t first = is_macro_at(name, 0, TEXT_IMPROPER) ? 2 : 0;
        bool is_vowel = first < name.length && strchr("aeiouAEIOU", name.start[first]);
        word = words[gender_of(formatter->vm, value) == PLURAL ? 2 : is_vowel][is_capital];
    }
    buffer_append_text(&formatter->out, is_improper(name) ? word : "");
}

/* An atom gets "the" without being asked. An exception or another datum with a name does not. */
static bool takes_article(Vm *vm, const Object *object) {
    const Var *loc = vm_find_var(vm, object->class, vm->names.loc);
    return loc && loc->declaration->flags & DM_BUILT_IN;
}

static void embed_value(Formatter *formatter, Value value) {
    Buffer *out = &formatter->out;
    TextMacro article = formatter->article;
    formatter->article = 0;
    if (as_object(value)) {
        bool is_name;
        const Text *text = object_text(formatter->vm, out, value, &is_name);
        if (text && (article || (is_name && takes_article(formatter->vm, as_object(value))))) {
            TextMacro implied = starts_sentence(out) ? TEXT_THE_CAPITAL : TEXT_THE;
            append_article(formatter, article ? article : implied, value, text_span(text));
        }
        append_object(formatter->vm, out, value, text);
    } else if (!article) {
        vm_append_text(formatter->vm, out, value);
    } else if (as_text(value)) {
        append_article(formatter, article, value, text_span(as_text(value)));
        append_name(formatter->vm, out, as_text(value));
    }
}

static void embed_roman(Buffer *out, float number, bool is_capital) {
    static const char *const letters[][2] = {
        {"m", "M"},   {"cm", "CM"}, {"d", "D"},   {"cd", "CD"}, {"c", "C"},   {"xc", "XC"}, {"l", "L"},
        {"xl", "XL"}, {"x", "X"},   {"ix", "IX"}, {"v", "V"},   {"iv", "IV"}, {"i", "I"}};
    static const int worth[] = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    if (fabsf(number) > LARGEST_ROMAN) {
        vm_append_number(out, number, USUAL_DIGITS);
        return;
    }
    buffer_append_text(out, number < 0 || isnan(number) ? "-" : "");
    int rest = isnan(number) ? 0 : (int)fabsf(number);
    for (size_t i = 0; i < COUNT_OF(worth); i++) {
        for (; rest >= worth[i]; rest -= worth[i]) {
            buffer_append_text(out, letters[i][is_capital]);
        }
    }
}

static Value last_value(const Formatter *formatter) {
    return formatter->next > 0 ? formatter->values[formatter->next - 1] : NULL_VALUE;
}

static void embed(Formatter *formatter, TextMacro macro, bool is_ordinal) {
    Vm *vm = formatter->vm;
    formatter->next += formatter->next < formatter->count;
    Value value = last_value(formatter);
    if (is_ordinal) {
        static const char *const endings[] = {"th", "st", "nd", "rd"};
        int32_t whole = as_whole(value);
        bool is_plain = whole < 0 || whole % 10 > 3 || whole % 100 / 10 == 1;
        buffer_print(&formatter->out, "%d%s", whole, endings[is_plain ? 0 : whole % 10]);
    } else if (macro == TEXT_VALUE) {
        embed_value(formatter, value);
    } else if (macro == TEXT_REF) {
        vm_append_text(vm, &formatter->out, vm->options.hooks->ref(vm, value));
    } else if (macro != TEXT_ICON) {
        embed_roman(&formatter->out, as_number(value), macro == TEXT_ROMAN_CAPITAL);
    }
}

static void describe_last(Formatter *formatter, TextMacro macro) {
    static const char *const pronouns[][GENDERS] = {
        {"it", "he", "she", "they"},      {"It", "He", "She", "They"},
        {"its", "his", "her", "their"},   {"Its", "His", "Her", "Their"},
        {"it", "him", "her", "them"},     {"itself", "himself", "herself", "themself"},
        {"its", "his", "hers", "theirs"}, {"Its", "His", "Hers", "Theirs"}};
    Value value = last_value(formatter);
    if (macro == TEXT_PLURAL) {
        buffer_append_text(&formatter->out, as_number(value) == 1 ? "" : "s");
    } else if (macro <= TEXT_HERS_CAPITAL) {
        buffer_append_text(&formatter->out, pronouns[macro - TEXT_HE][gender_of(formatter->vm, value)]);
    }
}

/* `rest` follows the macro. */
static void expand(Formatter *formatter, uint8_t macro, Span rest) {
    if (macro >= TEXT_VALUE && macro <= TEXT_ROMAN_CAPITAL) {
        embed(formatter, macro, is_macro_at(rest, 0, TEXT_ORDINAL));
    } else if (macro >= TEXT_THE && macro <= TEXT_A_CAPITAL) {
        formatter->article = macro;
    } else if (macro >= TEXT_HE && macro <= TEXT_ORDINAL) {
        describe_last(formatter, macro);
    } else {
        uint8_t bytes[] = {TEXT_ESCAPE, macro};
        buffer_append(&formatter->out, bytes, macro == TEXT_ESCAPE ? 1 : 2);
    }
}

Value vm_format(Vm *vm, Span pattern, const Value *values, uint32_t count) {
    Formatter formatter = {vm, .values = values, .count = count};
    while (pattern.length > 0 && !vm_failed(vm)) {
        Span plain = span_take(&pattern, (char)TEXT_ESCAPE);
        buffer_append(&formatter.out, plain.start, plain.length);
        if (pattern.length > 0) {
            uint8_t macro = (uint8_t)pattern.start[0];
            pattern = (Span){pattern.start + 1, pattern.length - 1};
            expand(&formatter, macro, pattern);
        }
    }
    return vm_text_from(vm, &formatter.out);
}
