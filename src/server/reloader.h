/* Gives the server a new edition whenever a file that its wardrobe could depend on is saved. */
#ifndef SERVER_RELOADER_H
#define SERVER_RELOADER_H

#include "server/server.h"
#include "service/publisher.h"

typedef struct Reloader Reloader;

/* The publisher has made the server's edition. If files cannot be watched, it logs why and gives NULL. */
Reloader *reloader_start(Server *server, Publisher *publisher);
/* After the server, and before the publisher. */
void reloader_free(Reloader *reloader);

#endif
