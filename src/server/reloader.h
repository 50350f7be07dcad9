/* Gives the server a new generation whenever a file that its wardrobe could depend on is saved. */
#ifndef SERVER_RELOADER_H
#define SERVER_RELOADER_H

#include "server/server.h"
#include "service/publisher.h"

/* The publisher has made the server's generation, and must outlive the server. If files cannot be watched, it
 * logs why. */
void reloader_start(Server *server, Publisher *publisher);

#endif
