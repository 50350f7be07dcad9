/* Random looks that use every kind of var. Their icons do not exist, so they are not for drawing. */
#ifndef SUPPORT_RANDOM_LOOK_H
#define SUPPORT_RANDOM_LOOK_H

#include "support/fixture.h"
#include "support/random.h"

/* JSON, at most `depth` levels below its root. */
char *random_look_json(Fixture *fixture, Random *random, int depth);

#endif
