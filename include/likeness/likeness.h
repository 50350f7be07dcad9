/* All of Likeness. core.h has the conventions on errors, ownership and options. */
#ifndef LIKENESS_H
#define LIKENESS_H

#include "animate.h"
#include "appearance.h"
#include "art.h"
#include "bindings.h"
#include "character.h"
#include "check.h"
#include "core.h"
#include "diff.h"
#include "dmi.h"
#include "emissive.h"
#include "game.h"
#include "icon.h"
#include "lineup.h"
#include "picture.h"
#include "preview.h"
#include "recipe.h"
#include "render.h"
#include "scheduler.h"
#include "screenshots.h"
#include "spawn.h"
#include "spawner.h"
#include "wardrobe.h"

#endif
