/* json_encode() and json_decode(). */
#include "builtins/text/text.h"

#include "base/json_writer.h"
#include "builtins/atoms/atoms.h"

#include <math.h>

enum { MOST_JSON_DEPTH = 256, PRETTY_PRINT = 1, STRICT = 1 };

typedef struct {
    Vm *vm;
    Buffer *out;
    bool is_pretty, is_for_host;
} Encoder;

static void encode(const Encoder *encoder, Value value, int depth);

static void encode_number(const Encoder *encoder, float number) {
    if (isfinite(number) && encoder->is_for_host) {
        json_write_float(&(JsonWriter){.out = encoder->out}, number);
    } else if (isfinite(number)) {
        vm_append_number(encoder->out, number, 0);
    } else {
        buffer_print(encoder->out, "{\"__number__\":\"%s%s\"}", number < 0 ? "-" : "",
                     isnan(number) ? "NaN" : "Infinity");
    }
}

/* As BYOND does, it writes ASCII alone. A byte that is not UTF-8 is taken for Latin-1. */
static void encode_character(Buffer *out, uint32_t code) {
    static const char escaped[] = "\"\\\n\r\t";
    const char *known = code > 0 && code < 0x80 ? strchr(escaped, (int)code) : NULL;
    if (known) {
        buffer_append(out, (char[]){'\\', "\"\\nrt"[known - escaped]}, 2);
    } else if (code >= ' ' && code < 0x80) {
        buffer_append(out, &(char){(char)code}, 1);
    } else if (code < 0x10000) {
        buffer_print(out, "\\u%04x", code);
    } else {
        buffer_print(out, "\\u%04x\\u%04x", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
    }
}

static void encode_as_text(const Encoder *encoder, Value value) {
    Vm *vm = encoder->vm;
    Buffer plain = {0};
    /* As in vm_call_while_writing. */
    vm->bytes += encoder->out->capacity;
    append_without_macros(&plain, text_span(vm_to_text(vm, value)));
    vm->bytes -= encoder->out->capacity;
    encoder->out->failed |= !buffer_finish(&plain, NULL);
    buffer_append_text(encoder->out, "\"");
    for (size_t at = 0; at < plain.size && !plain.failed && vm_has_room(vm, encoder->out->size);
         at += character_size(plain.data + at)) {
        encode_character(encoder->out, code_point_at(plain.data + at));
    }
    buffer_append_text(encoder->out, "\"");
    vm_charge(vm, plain.size);
    buffer_free(&plain);
}

static void break_line(const Encoder *encoder, int depth) {
    for (int i = 0; encoder->is_pretty && i <= depth; i++) {
        buffer_append_text(encoder->out, i ? "\t" : "\n");
    }
}

static void encode_list(const Encoder *encoder, List *list, int depth) {
    Vm *vm = encoder->vm;
    bool is_object = list->is_alist || list->associations.count > 0 || (list->kind && list->kind->get);
    buffer_append_text(encoder->out, is_object ? "{" : "[");
    for (uint32_t i = 0; i < list->count && !vm_failed(vm); i++) {
        Value item = list->items[i];
        buffer_append_text(encoder->out, i ? "," : "");
        break_line(encoder, depth + 1);
        if (is_object) {
            encode_as_text(encoder, item);
            buffer_append_text(encoder->out, encoder->is_pretty ? ": " : ":");
        }
        encode(encoder, is_object ? vm_list_get(vm, list, item) : item, depth + 1);
    }
    break_line(encoder, list->count ? depth : -1);
    buffer_append_text(encoder->out, is_object ? "}" : "]");
}

static void encode(const Encoder *encoder, Value value, int depth) {
    Vm *vm = encoder->vm;
    Proc *as_numbers = vm_find_proc(vm, as_object(value) ? as_object(value)->class : NULL,
                                    as_object(value) ? as_text(vm_text_of(vm, "__numbers")) : NULL);
    if (!vm_charge(vm, 1) || !vm_has_room(vm, encoder->out->size)) {
        return;
    }
    if (runtime_of(vm)->json_depth++ > MOST_JSON_DEPTH) {
        vm_error(vm, "a list holds itself, or is more than %d deep", MOST_JSON_DEPTH);
    } else if (is_null(value)) {
        buffer_append_text(encoder->out, "null");
    } else if (is_number(value)) {
        encode_number(encoder, as_number(value));
    } else if (as_list(value)) {
        encode_list(encoder, as_list(value), depth);
    } else if (as_numbers) {
        encode(encoder, vm_call_while_writing(vm, encoder->out, as_numbers, value, NULL, 0), depth + 1);
    } else if (!encoder->is_for_host || !append_look(vm, encoder->out, value)) {
        encode_as_text(encoder, value);
    }
    runtime_of(vm)->json_depth--;
}

void append_json(Vm *vm, Buffer *out, Value value, bool is_pretty) {
    encode(&(Encoder){vm, out, .is_pretty = is_pretty}, value, 0);
}

void append_result(Vm *vm, Buffer *out, Value value) {
    encode(&(Encoder){vm, out, .is_for_host = true}, value, 0);
}

static Value decode(Vm *vm, const Json *json) {
    if (json->type == JSON_STRING) {
        return vm_text_of(vm, json->text);
    }
    if (json->type != JSON_ARRAY && json->type != JSON_OBJECT) {
        return json->type == JSON_NULL ? NULL_VALUE : number_value((float)json->number);
    }
    if (json->count == 1 && text_equal(json->first->key, "__number__") && json->first->type == JSON_STRING) {
        const char *word = json->first->text;
        return number_value(text_equal(word, "NaN") ? NAN : copysignf(INFINITY, *word == '-' ? -1 : 1));
    }
    List *list = vm_list_new(vm);
    for (const Json *each = json->first; each && vm_charge(vm, 4) && !vm_failed(vm); each = each->next) {
        if (each->key) {
            vm_list_associate(vm, list, vm_text_of(vm, each->key), decode(vm, each));
        } else {
            vm_list_append(vm, list, decode(vm, each));
        }
    }
    return list_value(list);
}

Value parse_json(Vm *vm, Span text) {
    /* Its tree is many times the size of the text. */
    enum { MOST_GROWTH = 24 };
    JsonDocument document = {.name = "json_decode()"};
    lk_error error;
    Value value = NULL_VALUE;
    if (vm_has_room(vm, text.length * MOST_GROWTH) && vm_charge(vm, text.length / 4) &&
        (json_parse(&document, text, &error) || vm_pass_on(vm, &error))) {
        value = decode(vm, document.root);
    }
    json_free(&document);
    return value;
}

static Value json_encode(Vm *vm, const NativeCall *call) {
    Buffer text = {0};
    append_json(vm, &text, argument(call, 0), as_whole(argument(call, 1)) & PRETTY_PRINT);
    return vm_text_from(vm, &text);
}

/* BYOND takes comments unless it is told to be strict. */
static void blank_comments(char *at) {
    for (bool is_in_text = false; *at; at++) {
        if (is_in_text || *at != '/' || (at[1] != '/' && at[1] != '*')) {
            is_in_text ^= *at == '"';
            at += is_in_text && *at == '\\' && at[1];
            continue;
        }
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        size_t length = close ? (size_t)(close + 2 - at) : strcspn(at, at[1] == '/' ? "\n" : "");
        memset(at, ' ', length);
        at += length - 1;
    }
}

static Value json_decode(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    if (!text) {
        return vm_error(vm, "json_decode() needs text, not %s", vm_shown(vm, argument(call, 0)));
    }
    Buffer copy = {0};
    buffer_append(&copy, text->bytes, text->length);
    Value value = NULL_VALUE;
    if (buffer_finish(&copy, NULL) || vm_stop_for_memory(vm)) {
        if (as_whole(argument(call, 1)) != STRICT) {
            blank_comments(copy.data);
        }
        value = parse_json(vm, (Span){copy.data, copy.size});
    }
    buffer_free(&copy);
    return value;
}

const Family json_family = {(const Native[]){{"/proc/json_encode(Value, flags)", .run = json_encode},
                                             {"/proc/json_decode(JSON, flags)", .run = json_decode},
                                             {0}},
                            NULL};
