/* Chooses the command. */
#include "base/hash.h"
#include "base/program.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/cli.h"
#include "game/checkout.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAME_BYTES = 128 };

const Command commands[] = {
    {"draw", "LOOK -o OUT", "Draw a look, still or moving; or many, with --batch", run_draw},
    {"preview", "LOOK", "Print a look's drawing, as a page takes it", run_preview},
    {"look", "LOOK", "Check a look and print it in its shortest form", run_look},
    {"dress", "CHARACTER", "Print a character's look; or a random one's, with --random", run_dress},
    {"import", "PREFERENCES", "Read the characters that a player exported from a game", run_import},
    {"export", "CHARACTERS --game CHECKOUT", "Write characters as a file that their game loads", run_export},
    {"lineup", "ITEM -o OUT", "Draw one item on every species, in all facings", run_lineup},
    {"spawn", "TYPE --game CHECKOUT", "Print the look of a game's object, mob, turf or outfit", run_spawn},
    {"gallery", "TYPE --game CHECKOUT", "Draw a type and all below it, with a page to search", run_gallery},
    {"wardrobe list", "", "List what characters can choose from", run_wardrobe_list},
    {"wardrobe check", "", "Name every missing file and state", run_wardrobe_check},
    {"wardrobe build", "ART -o OUT", "Compile a folder of art sources to DMI files", run_wardrobe_build},
    {"serve", "", "Serve character setup, and routes that draw", run_serve},
    {"run", "PROGRAM", "Run a DM program, sealed from this machine; or check it", run_program},
    {"screenshots", "--game CHECKOUT", "Run a game's screenshot tests, and list those that differ",
     run_screenshots},
    {"diff", "OLD NEW -o FOLDER", "Show what changed between two DMIs or two checkouts", run_diff},
    {"sheet", "SPRITES -o OUT", "Draw iconforge recipes as spritesheets", run_sheet},
    {"gags", "CONFIG TEMPLATE -o OUT", "Draw a greyscale config as a DMI", run_gags},
    {"icon info", "FILE", "List a DMI's states", run_icon_info},
    {"icon copy", "IN OUT", "Rewrite a DMI as small as it goes", run_icon_copy},
    {"icon extract", "FILE [STATE] -o OUT", "Save one state as a picture", run_icon_extract},
    {"describe", "", "Print the man page, or a shell's completions", run_describe},
};
const size_t command_count = COUNT_OF(commands);

static void print_commands(FILE *stream) {
    (void)fputs("Likeness draws BYOND appearances as the game's client does.\n\nUsage:\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        int width = fprintf(stream, "  likeness %s %s", commands[i].name, commands[i].usage);
        (void)fprintf(stream, "%*s%s\n", MAX(45 - width, 2), "", commands[i].summary);
    }
    (void)fputs(
        "\nlikeness CHECKOUT, with a game's folder or its .dme, serves that game and opens the browser.\n"
        "A file named - is standard input or output. Each command has --help; there is also --version.\n",
        stream);
}

/* How many of the words name this command, or 0. */
static int words_naming(const Command *command, int count, char **words) {
    Span rest = span_of(command->name);
    int used = 0;
    for (; rest.length > 0; used++) {
        Span word = span_take(&rest, ' ');
        if (used == count || !span_is(word, words[used])) {
            return 0;
        }
    }
    return used;
}

static bool is_help(const char *word) {
    return text_equal(word, "--help") || text_equal(word, "-h") || text_equal(word, "help");
}

static Status refuse_command(int count, char **words) {
    bool is_family = false;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Span rest = span_of(commands[i].name);
        is_family |= span_is(span_take(&rest, ' '), words[0]);
    }
    if (is_family && (count == 1 || is_help(words[1]))) {
        print_commands(count > 1 ? stdout : stderr);
        return count > 1 ? STATUS_DONE : STATUS_USAGE;
    }
    if (path_name(words[0]) != words[0]) {
        return usage_error(&(Call){.name = ""}, "%.300s is no command, no folder and no .dme file", words[0]);
    }
    char typed[128];
    (void)snprintf(typed, sizeof typed, "%.60s%s%.60s", words[0], is_family ? " " : "",
                   is_family ? words[1] : "");
    Suggester suggester = {.wanted = typed};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        suggester_offer(&suggester, commands[i].name);
    }
    return usage_error(&(Call){.name = ""}, "no command \"%s\"%s", typed, suggester_wording(&suggester));
}

static Status run(int count, char **words);

/* Each checkout has its own saves, so that several can be open at once. If there is no telling where, `serve`
 * will say why. */
static bool name_data_option(const char *path, Buffer *option) {
    Checkout checkout;
    char folder[PATH_SIZE];
    buffer_append_text(option, "--data=");
    if (!checkout_find(path, &checkout, NULL) || !path_resolve(checkout.folder, folder) ||
        !user_data_folder(option)) {
        return false;
    }
    const char *name = path_name(folder);
    buffer_print(option, "/games/%s-%08x", strlen(name) <= MOST_NAME_BYTES ? name : "game",
                 (unsigned)hash_xxh64(folder, strlen(folder), 0));
    return true;
}

/* `words` are a checkout and any options, or nothing for the built-in wardrobe. */
static Status open_page(int count, char **words) {
    lk_error error;
    Buffer data = {0};
    bool has_data = count > 0 && name_data_option(words[0], &data);
    if (!buffer_finish(&data, &error)) {
        buffer_free(&data);
        return conclude(false, &error);
    }
    char *first[4] = {"serve", "--open", data.data};
    size_t added = 2 + (size_t)has_data;
    if (count > 0) {
        first[added++] = "--game";
    }
    Buffer all = {0};
    buffer_append(&all, (const void *)first, added * sizeof *first);
    buffer_append(&all, (const void *)words, (size_t)count * sizeof *words);
    if (program_has_own_console()) {
        print_message("%s\nClose this window to stop Likeness.\n",
                      count ? "Starting the game. The browser opens when it is ready."
                            : "This is the built-in wardrobe. To see a game's, drop its folder or its .dme "
                              "on likeness.exe.");
    }
    Status status = buffer_finish(&all, &error) ? run(count + (int)added, (char **)(void *)all.data)
                                                : conclude(false, &error);
    buffer_free(&all);
    buffer_free(&data);
    return status;
}

/* A game has a folder named "icons", but that word alone is more likely a slip for "icon". */
static bool is_checkout(const char *word) {
    Checkout checkout;
    bool is_path = path_name(word) != word || text_equal(word, ".") || text_equal(word, "..");
    return text_ends_any_case(word, ".dme") ||
           (path_kind(word) == PATH_FOLDER && (is_path || checkout_find(word, &checkout, NULL)));
}

static Status run(int count, char **words) {
    if (count == 0 && program_has_own_console()) {
        return open_page(count, words);
    }
    if (count > 1 && is_help(words[0]) && !is_help(words[1])) {
        /* "help draw" is "draw --help". */
        memmove(words, words + 1, (size_t)(count - 1) * sizeof *words);
        words[count - 1] = "--help";
    }
    if (count == 0 || is_help(words[0])) {
        print_commands(count ? stdout : stderr);
        return count ? STATUS_DONE : STATUS_USAGE;
    }
    if (text_equal(words[0], "--version")) {
        printf("likeness %s\n", lk_version());
        return STATUS_DONE;
    }
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        int used = words_naming(command, count, words);
        if (used > 0) {
            Call call = {.name = command->name,
                         .usage = command->usage,
                         .summary = command->summary,
                         .count = count - used,
                         .words = words + used};
            return command->run(&call);
        }
    }
    return is_checkout(words[0]) ? open_page(count, words) : refuse_command(count, words);
}

static int run_and_flush(int count, char **words) {
    Status status = run(count - 1, words + 1);
    lk_error error;
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set_system(&error, "cannot write to standard output");
        status = conclude(false, &error);
    }
    return (int)status;
}

int main(int count, char **words) {
    return program_run(count, words, run_and_flush);
}
