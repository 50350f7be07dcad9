/* Those of rust-g's functions that need C; see rust_g.dm. A failure is the reply's text, as it is in rust-g.
 */
#include "base/base64.h"
#include "base/calendar.h"
#include "base/json_writer.h"
#include "base/number.h"
#include "builtins/files/files.h"
#include "builtins/icons/icon_values.h"
#include "pixel/color.h"
#include "pixel/png_read.h"
#include "recipe/files.h"

#include <inttypes.h>
#include <math.h>
#include <md5.h>
#include <sha1.h>
#include <sha2.h>
#include <stdio.h>

/* The `detail` of a function that serves two procs. */
enum { APPENDS = 1, HASHES_FILE, NAMES_ONLY };

static Span text_argument(const NativeCall *call, uint32_t index) {
    return text_span(as_text(argument(call, index)));
}

static Value read_file(Vm *vm, const NativeCall *call) {
    return file_contents(vm, argument(call, 0));
}

static Value write_file(Vm *vm, const NativeCall *call) {
    Value text = vm_text(vm, text_argument(call, 0));
    bool done =
        !is_null(text) && (call->detail == APPENDS ? file_append : file_store)(vm, argument(call, 1), text);
    return done ? NULL_VALUE : vm_text_of(vm, "the path leads outside the game's folder");
}

static Value hash(Vm *vm, const NativeCall *call) {
    static const struct {
        const char *name;
        char *(*run)(const uint8_t *bytes, size_t size, char *hex);
    } algorithms[] = {{"md5", MD5Data}, {"sha1", SHA1Data}, {"sha256", SHA256Data}, {"sha512", SHA512Data}};
    const char *name = text_argument(call, 0).start;
    const Text *bytes =
        as_text(call->detail == HASHES_FILE ? file_contents(vm, argument(call, 1)) : argument(call, 1));
    char hex[SHA512_DIGEST_STRING_LENGTH];
    if (!bytes || !vm_charge(vm, bytes->length / 2)) {
        return NULL_VALUE;
    }
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        if (text_equal(name, algorithms[i].name)) {
            return vm_text_of(vm, algorithms[i].run((const uint8_t *)bytes->bytes, bytes->length, hex));
        }
    }
    if (text_equal(name, "xxh64")) {
        recipe_hash_format(recipe_hash(text_span(bytes)), hex);
        return vm_text_of(vm, hex);
    }
    if (!text_equal(name, "base64")) {
        return vm_error(vm, "rust-g's hash \"%.100s\" is not supplied", name);
    }
    Buffer text = {0};
    base64_append(&text, bytes->bytes, bytes->length);
    return vm_text_from(vm, &text);
}

static Value check_json(Vm *vm, const NativeCall *call) {
    JsonDocument document = {0};
    lk_error error;
    Span text = text_argument(call, 0);
    if (!vm_charge(vm, text.length)) {
        return NULL_VALUE;
    }
    bool is_valid = json_parse(&document, text, &error);
    json_free(&document);
    if (!is_valid && error.status == LK_ERROR_MEMORY) {
        vm_stop_for_memory(vm);
    }
    return vm_text_of(vm, is_valid ? "true" : "false");
}

static int64_t milliseconds_now(const Vm *vm) {
    return runtime_of(vm)->options.start_time * 1000 + (int64_t)MIN(round(vm->counters.time * 100), 1e15);
}

static Value unix_timestamp(Vm *vm, const NativeCall *call) {
    (void)call;
    Buffer text = {0};
    int64_t now = milliseconds_now(vm);
    buffer_print(&text, "%" PRId64 ".%03d000", now / 1000, (int)(now % 1000));
    return vm_text_from(vm, &text);
}

/* strftime's codes, and %.3f for milliseconds. The offset is in hours. */
static Value format_timestamp(Vm *vm, const NativeCall *call) {
    double hours = 0;
    number_parse(text_argument(call, 1), &hours);
    int64_t now = milliseconds_now(vm);
    int64_t seconds = now / 1000 + (int64_t)CLAMP(hours, -24, 24) * 3600;
    Buffer text = {0};
    for (const char *at = text_argument(call, 0).start; *at && vm_charge(vm, 1); at++) {
        if (strncmp(at, "%.3f", 4) == 0) {
            buffer_print(&text, ".%03d", (int)(now % 1000));
            at += 3;
        } else if (*at == '%' && at[1]) {
            at++;
            calendar_append(&text, *at, seconds);
        } else {
            buffer_append(&text, at, 1);
        }
    }
    return vm_text_from(vm, &text);
}

static void write_state(JsonWriter *writer, const lk_icon_state *state) {
    json_open(writer, '{');
    json_write_text_member(writer, "name", state->name);
    json_write_number_member(writer, "dirs", state->dirs);
    if (state->frames > 1) {
        json_write_key(writer, "delay");
        json_write_numbers(writer, state->delays, (size_t)state->frames);
    }
    const struct {
        const char *key;
        int value;
    } extras[] = {{"rewind", state->rewind}, {"movement", state->movement}, {"loop", state->loop}};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (extras[i].value) {
            json_write_number_member(writer, extras[i].key, extras[i].value);
        }
    }
    json_close(writer, '}');
}

static void write_metadata(JsonWriter *writer, AnyIcon icon, bool names_only) {
    lk_icon_info info = any_icon_info(icon);
    if (!names_only) {
        json_open(writer, '{');
        json_write_number_member(writer, "width", info.width);
        json_write_number_member(writer, "height", info.height);
        json_write_key(writer, "states");
    }
    json_open(writer, '[');
    for (size_t i = 0; i < info.state_count; i++) {
        lk_icon_state state = any_icon_state(icon, i);
        if (names_only) {
            json_write_text(writer, state.name);
        } else {
            write_state(writer, &state);
        }
    }
    json_close(writer, ']');
    if (!names_only) {
        json_close(writer, '}');
    }
}

static Value read_metadata(Vm *vm, const NativeCall *call) {
    Value content = icon_content(vm, argument(call, 0));
    OpenIcon open;
    if (is_null(content) || !icon_open_facts(vm, content, &open)) {
        return vm_text_of(vm, "\"no such file\"");
    }
    Buffer json = {0};
    write_metadata(&(JsonWriter){.out = &json}, open.icon, call->detail == NAMES_ONLY);
    cache_unpin(open.entry);
    vm_charge(vm, json.size);
    return vm_text_from(vm, &json);
}

/* Frees the image. */
static Value store_png(Vm *vm, Value path, Image *image, bool is_whole, lk_error *error) {
    Buffer file = {0};
    bool done = is_whole && encode_png_fast(&runtime_of(vm)->encoder, image, &file, error);
    image_free(image);
    Value contents = vm_text_from(vm, &file);
    if (!done) {
        return error->status == LK_ERROR_MEMORY ? bool_value(vm_stop_for_memory(vm))
                                                : vm_text_of(vm, error->message);
    }
    return !is_null(contents) && file_store(vm, path, contents) ? NULL_VALUE
                                                                : vm_text_of(vm, "cannot write it");
}

static Value strip_metadata(Vm *vm, const NativeCall *call) {
    Span file = text_span(as_text(file_contents(vm, argument(call, 0))));
    if (!icon_charge(vm, (double)png_claimed_pixels(file.start, file.length))) {
        return NULL_VALUE;
    }
    Image image = {0};
    Buffer description = {0};
    lk_error error;
    bool done = decode_png(file.start, file.length, &image, &description, &error);
    buffer_free(&description);
    return store_png(vm, argument(call, 0), &image, done, &error);
}

/* Each pixel is a # and its hex digits, from the top left. */
static Value create_png(Vm *vm, const NativeCall *call) {
    uint64_t width = 0;
    uint64_t height = 0;
    Span data = text_argument(call, 3);
    number_parse_count(text_argument(call, 1), &width);
    number_parse_count(text_argument(call, 2), &height);
    if (width == 0 || height == 0 || (double)width * (double)height > (double)data.length) {
        return vm_text_of(vm, "the size does not fit the data");
    }
    if (!vm_charge(vm, data.length)) {
        return NULL_VALUE;
    }
    Image image;
    lk_error error;
    bool done = image_new(&image, (int64_t)width, (int64_t)height, &error);
    span_take(&data, '#');
    for (size_t i = 0; done && i < width * height; i++) {
        Span digits = span_take(&data, '#');
        char color[COLOR_TEXT_SIZE + 1];
        bool has_alpha;
        (void)snprintf(color, sizeof color, "#%.*s", (int)MIN(digits.length, COLOR_TEXT_SIZE - 1),
                       digits.start);
        done = color_parse(color, &image.pixels[i], &has_alpha, &error);
    }
    return store_png(vm, argument(call, 0), &image, done, &error);
}

const Family rust_g_family = {
    (const Native[]){{"/proc/__rust_g_file_read(path)", .run = read_file},
                     {"/proc/__rust_g_file_write(text, path)", .run = write_file},
                     {"/proc/__rust_g_file_append(text, path)", write_file, .detail = APPENDS},
                     {"/proc/__rust_g_hash_string(algorithm, text)", .run = hash},
                     {"/proc/__rust_g_hash_file(algorithm, path)", hash, .detail = HASHES_FILE},
                     {"/proc/__rust_g_json_is_valid(text)", .run = check_json},
                     {"/proc/__rust_g_unix_timestamp()", .run = unix_timestamp},
                     {"/proc/__rust_g_formatted_timestamp(format, offset)", .run = format_timestamp},
                     {"/proc/__rust_g_dmi_read_metadata(path)", .run = read_metadata},
                     {"/proc/__rust_g_dmi_icon_states(path)", read_metadata, .detail = NAMES_ONLY},
                     {"/proc/__rust_g_dmi_strip_metadata(path)", .run = strip_metadata},
                     {"/proc/__rust_g_dmi_create_png(path, width, height, data)", .run = create_png},
                     {0}},
    NULL};
