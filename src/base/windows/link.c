/* Follows links by their text, so that Windows is never asked to follow one to another computer. */
#include "base/system.h"
#include "base/windows/link_text.h"
#include "base/windows/wide.h"

#include <stdio.h>
#include <string.h>
#include <winioctl.h>

/* The first two are Windows' own. */
enum { MOST_LINKS = 63, RELATIVE_LINK = 1, DRIVE_LENGTH = 3 };

/* REPARSE_DATA_BUFFER, which only the headers for drivers have. */
typedef struct {
    ULONG tag;
    USHORT size, unused, text_at, text_size, label_at, label_size;
    union {
        struct {
            ULONG flags;
            char texts[MAXIMUM_REPARSE_DATA_BUFFER_SIZE];
        } link;
        char junction_texts[MAXIMUM_REPARSE_DATA_BUFFER_SIZE];
    };
} ReparseData;

typedef enum { NO_LINK, LOCAL_LINK, OTHER_LINK } LinkKind;

static bool read_reparse_data(const char *path, ReparseData *data) {
    DWORD size = 0;
    HANDLE file = path_open(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
    bool done = file && DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, NULL, 0, data,
                                        MAXIMUM_REPARSE_DATA_BUFFER_SIZE, &size, NULL);
    if (file) {
        CloseHandle(file);
    }
    return done;
}

static LinkKind find_destination(const char *path, const ReparseData *data, char out[PATH_SIZE]) {
    bool is_junction = data->tag == IO_REPARSE_TAG_MOUNT_POINT;
    wchar_t wide[PATH_SIZE] = {0};
    char text[PATH_SIZE];
    if (data->text_size >= sizeof wide || (size_t)data->text_at + data->text_size > sizeof data->link.texts) {
        return OTHER_LINK;
    }
    memcpy(wide, (is_junction ? data->junction_texts : data->link.texts) + data->text_at, data->text_size);
    if (!path_narrow(wide, text)) {
        return OTHER_LINK;
    }
    /* A resolved path may still pass through one of these. */
    if (is_junction && link_is_volume(text)) {
        return NO_LINK;
    }
    Span folder = {path, (size_t)(path_name(path) - path)};
    return link_destination(folder, text, !is_junction && data->link.flags & RELATIVE_LINK, out) ? LOCAL_LINK
                                                                                                 : OTHER_LINK;
}

/* No folder on the way to it may be a link. */
static LinkKind read_link(const char *path, char destination[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    DWORD attributes = path_widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return NO_LINK;
    }
    ReparseData data = {0};
    if (!read_reparse_data(path, &data)) {
        return path_own_kind(path) == PATH_OTHER ? OTHER_LINK : NO_LINK;
    }
    if (data.tag != IO_REPARSE_TAG_SYMLINK && data.tag != IO_REPARSE_TAG_MOUNT_POINT) {
        return NO_LINK;
    }
    return find_destination(path, &data, destination);
}

/* Windows takes ".." out of a link's text before it looks at the disk. A name that it would not read as we do
 * is refused. */
static bool rejoin(const char *destination, const char *rest, char out[PATH_SIZE]) {
    char joined[PATH_SIZE];
    wchar_t wide[PATH_SIZE];
    return snprintf(joined, sizeof joined, "%s%s", destination, rest) < PATH_SIZE &&
           path_widen(joined, wide) && path_shorten(wide, out);
}

/* Rewrites the path to where its first link leads. */
static LinkKind follow_first_link(char path[PATH_SIZE]) {
    char destination[PATH_SIZE];
    for (char *end = path + strnlen(path, DRIVE_LENGTH); *end;) {
        end += 1 + strcspn(end + 1, "/\\");
        char separator = *end;
        *end = '\0';
        LinkKind kind = read_link(path, destination);
        *end = separator;
        if (kind != NO_LINK) {
            return kind == LOCAL_LINK && rejoin(destination, end, path) ? LOCAL_LINK : OTHER_LINK;
        }
    }
    return NO_LINK;
}

bool path_links_to_share(const char *path) {
    char way[PATH_SIZE];
    LinkKind kind = snprintf(way, sizeof way, "%s", path) < PATH_SIZE ? LOCAL_LINK : OTHER_LINK;
    for (int links = 0; kind == LOCAL_LINK && links <= MOST_LINKS; links++) {
        kind = follow_first_link(way);
    }
    return kind != NO_LINK;
}
