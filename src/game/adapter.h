/* The files of adapters/, which the build puts in the library. */
#ifndef GAME_ADAPTER_H
#define GAME_ADAPTER_H

#include "dm/tree.h"

/* Generated. The first is read before a checkout's code, and the rest after it. The last has no name. */
extern const DmText adapter_sources[];

#endif
