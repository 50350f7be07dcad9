/* path_links_to_share, on links that exist only in a table, since Wine has none. No file is opened. */
#include "base/system.h"
#include "base/util.h"
#include "base/windows/wide.h"

#include <stdio.h>

static DWORD pretend_attributes(const wchar_t *path);
static HANDLE pretend_open(const char *path);
static BOOL pretend_read(HANDLE file, void *out);

#define GetFileAttributesW pretend_attributes
#define path_open(path, ...) pretend_open(path)
#define DeviceIoControl(file, code, in, in_size, out, room, size, later)                                     \
    ((void)(size), pretend_read(file, out))
#define CloseHandle(file) (void)(file)
#include "base/windows/link.c"

typedef struct {
    const wchar_t *path, *text;
    ULONG tag, flags;
} Link;

#define GAME L"\\\\?\\C:\\game\\"
#define SHARE L"\\??\\UNC\\studio\\art"

static Link links[] = {
    {GAME L"share", SHARE, IO_REPARSE_TAG_SYMLINK, 0},
    {GAME L"near", L"icons\\mob", IO_REPARSE_TAG_SYMLINK, RELATIVE_LINK},
    {GAME L"icons\\mob\\hat.dmi", SHARE, IO_REPARSE_TAG_SYMLINK, 0},
    {GAME L"back", L"near\\..\\share", IO_REPARSE_TAG_SYMLINK, RELATIVE_LINK},
    {GAME L"climb", L"..\\..\\..\\UNC\\studio\\art", IO_REPARSE_TAG_SYMLINK, RELATIVE_LINK},
    {GAME L"loop", L"loop", IO_REPARSE_TAG_SYMLINK, RELATIVE_LINK},
    {GAME L"junction", L"\\??\\C:\\game\\icons", IO_REPARSE_TAG_MOUNT_POINT, 0},
    {GAME L"disk", L"\\??\\Volume{0a-1b}\\", IO_REPARSE_TAG_MOUNT_POINT, 0},
    {GAME L"disk\\share", SHARE, IO_REPARSE_TAG_SYMLINK, 0},
    {GAME L"cloud", L"", IO_REPARSE_TAG_CLOUD, 0}};

static int failures;

/* Fails if Windows would have had to follow a link, or leave the drive, to answer. */
static Link *find_link(const wchar_t *path) {
    failures += wcsncmp(path, L"\\\\?\\C:\\", 7) != 0;
    for (Link *link = links; link < links + COUNT_OF(links); link++) {
        size_t length = wcslen(link->path);
        bool is_on_way = wcsncmp(path, link->path, length) == 0;
        if (is_on_way && !path[length]) {
            return link;
        }
        failures += is_on_way && path[length] == L'\\' && link->tag != IO_REPARSE_TAG_CLOUD &&
                    !wcsstr(link->text, L"Volume");
    }
    return NULL;
}

static DWORD pretend_attributes(const wchar_t *path) {
    return find_link(path) ? FILE_ATTRIBUTE_REPARSE_POINT : FILE_ATTRIBUTE_DIRECTORY;
}

static HANDLE pretend_open(const char *path) {
    wchar_t wide[PATH_SIZE];
    return path_widen(path, wide) ? find_link(wide) : NULL;
}

/* The offsets are those of REPARSE_DATA_BUFFER. A label of two letters comes before the text. */
static BOOL pretend_read(HANDLE file, void *out) {
    const Link *link = file;
    char *bytes = out;
    const USHORT place[] = {4, (USHORT)(2 * wcslen(link->text)), 0, 4};
    memcpy(bytes, &link->tag, 4);
    memcpy(bytes + 8, place, sizeof place);
    memcpy(bytes + 16, &link->flags, 4);
    memcpy(bytes + (link->tag == IO_REPARSE_TAG_SYMLINK ? 20 : 16) + place[0], link->text, place[1]);
    return TRUE;
}

int main(void) {
    static const struct {
        const char *path;
        bool is_refused;
    } cases[] = {{"C:/game/icons/mob/cap.dmi", false}, {"C:/game/share", true},
                 {"C:/game/share/a/b.dmi", true},      {"C:/game/near/cap.dmi", false},
                 {"C:/game/near/hat.dmi", true},       {"C:/game/back/a.dmi", true},
                 {"C:/game/climb/a.dmi", false},       {"C:/game/loop/a.dmi", true},
                 {"C:/game/junction/a.dmi", false},    {"C:/game/junction/mob/hat.dmi", true},
                 {"C:/game/disk/a.dmi", false},        {"C:/game/disk/share/a.dmi", true},
                 {"C:/game/cloud/a.dmi", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (path_links_to_share(cases[i].path) != cases[i].is_refused || failures) {
            printf("%s was misjudged, or a link on its way was followed\n", cases[i].path);
            return 1;
        }
    }
    return 0;
}
