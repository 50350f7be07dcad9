/* Stands in for DreamDaemon: loads the library that its argument names, and makes the calls that it reads.
 *
 * Every word ends with a NUL. A call is its name, the number of its arguments, then those. The answer is the
 * microseconds that it took, then the reply. The name "reload" unloads the library and loads it again.
 * With --aligned after the library, calls get the stack that a compiler expects. */
#include "base/buffer.h"
#include "base/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#define LOAD(path) LoadLibraryA(path)
#define FIND(library, name) GetProcAddress(library, name)
#define UNLOAD(library) FreeLibrary(library)
#define IS_LOADED(path) (GetModuleHandleA(path) != NULL)
#define USE_BINARY_STREAMS() (_setmode(0, _O_BINARY), _setmode(1, _O_BINARY))
#define getc_unlocked(stream) getc(stream)
#else
#include <dlfcn.h>
#define LOAD(path) dlopen(path, RTLD_NOW)
#define FIND(library, name) dlsym(library, name)
#define UNLOAD(library) dlclose(library)
#define IS_LOADED(path) (dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL)
#define USE_BINARY_STREAMS() ((void)0)
#endif

enum { MOST_WORDS = 16 };

typedef const char *Export(int count, const char *const *words);

static bool read_word(Buffer *word) {
    buffer_clear(word);
    int letter = 0;
    while ((letter = getc_unlocked(stdin)) > 0) {
        buffer_append(word, &(char){(char)letter}, 1);
    }
    return letter == 0 && buffer_finish(word, NULL);
}

/* A 32-bit game promises a stack aligned to four bytes and no more, so each call gets another such one. */
static const char *call_as_a_game(Export *function, int count, const char *const *words, unsigned turn) {
#ifdef __i386__
    const char *reply = NULL;
    __asm__ volatile("mov %%esp, %%esi; sub %[skew], %%esp; push %[words]; push %[count]; call *%%eax;"
                     "mov %%esi, %%esp"
                     : "=a"(reply), [count] "+c"(count), [words] "+d"(words)
                     : "0"(function), [skew] "D"(turn % 4 * 4)
                     : "esi", "memory", "cc", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
    return reply;
#else
    (void)turn;
    return function(count, words);
#endif
}

static bool read_arguments(Buffer arguments[MOST_WORDS], const char *words[MOST_WORDS], int *count) {
    *count = read_word(arguments) ? (int)strtol(arguments->data, NULL, 10) : -1;
    bool done = *count >= 0 && *count <= MOST_WORDS;
    for (int i = 0; done && i < *count; i++) {
        done = read_word(&arguments[i]);
        words[i] = arguments[i].data;
    }
    return done;
}

/* A search for any other name could end in the C library, which ours depends on. */
static Export *find_export(void *library, const char *name) {
    Export *function = NULL;
    if (strstr(name, "likeness_") == name || strstr(name, "iconforge_") == name) {
        *(void **)&function = __extension__(void *) FIND(library, name);
    }
    return function;
}

int main(int argc, char **argv) {
    USE_BINARY_STREAMS();
    bool keeps_alignment = argc == 3 && strcmp(argv[2], "--aligned") == 0;
    void *library = argc == 2 + keeps_alignment ? LOAD(argv[1]) : NULL;
    static Buffer name;
    static Buffer arguments[MOST_WORDS];
    const char *words[MOST_WORDS];
    int count = 0;
    for (unsigned turn = 0; library && read_word(&name) && read_arguments(arguments, words, &count); turn++) {
        Export *function = find_export(library, name.data);
        const char *reply = "no such export";
        double start = monotonic_seconds();
        if (function && keeps_alignment) {
            reply = function(count, count ? words : NULL);
        } else if (function) {
            reply = call_as_a_game(function, count, count ? words : NULL, turn);
        } else if (strcmp(name.data, "reload") == 0) {
            UNLOAD(library);
            reply = IS_LOADED(argv[1]) ? "kept" : "unloaded";
            library = LOAD(argv[1]);
        }
        printf("%.1f%c%s%c", (monotonic_seconds() - start) * 1e6, '\0', reply, '\0');
        (void)fflush(stdout);
    }
    if (!library) {
        (void)fputs("cannot load the library\n", stderr);
    }
    return !library;
}
