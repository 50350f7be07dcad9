// Likeness for DM. It goes after the codebase's defines and before its code.

/// The library, in the game's folder.
#ifndef LIKENESS
#ifdef OPENDREAM
#define LIKENESS (world.system_type == UNIX ? "./liblikeness_byond64.so" : "likeness_byond64.dll")
#else
#define LIKENESS (world.system_type == UNIX ? "./liblikeness_byond.so" : "likeness_byond.dll")
#endif
#endif

/// Where icons that were made at run time are written. A real folder inside the game's, not a link.
#ifndef LIKENESS_FOLDER
#define LIKENESS_FOLDER "tmp/likeness"
#endif

#if DM_VERSION >= 515
#define LIKENESS_CALL(name) call_ext(LIKENESS, name)
#else
#define LIKENESS_CALL(name) call(LIKENESS, name)
#endif

/// Embedding a number in text would keep only six of its digits.
#define LIKENESS_NUMBER(number) num2text(number, 12)
#define LIKENESS_NO_RESULTS_YET "NO RESULTS YET"

#include "iconforge.dm"
#include "calls.dm"
#include "look.dm"
#include "pictures.dm"
#ifdef SUBSYSTEM_DEF
#include "previews.dm"
#endif
