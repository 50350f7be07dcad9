/* The page's files and openapi.json, as tools/embed.c writes them for a program to give to its server. */
#ifndef SERVER_PAGE_H
#define SERVER_PAGE_H

#include "base/embedded.h"

/* index.html names each other file as ASSETS_START "VERSION/NAME", which may be cached for ever. */
#define ASSETS_START "/assets/"

typedef struct {
    const char *version; /* A hash of all the files. */
    const EmbeddedFile *files;
    const EmbeddedFile *gzipped; /* Those of them that it makes smaller. */
} Page;

#endif
