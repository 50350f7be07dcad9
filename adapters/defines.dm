// Read before a checkout's code, which can change none of these macros. LIKENESS_SCREENSHOTS and
// LIKENESS_ADULT_CONTENT are defined already, each as 1 or 0.

// The files of config/ that a game may read, parted by spaces. The others may hold passwords and keys.
#define LIKENESS_READABLE_CONFIGS "game_options.txt"

// What tgstation's build tool defines.
#define CBT

#if LIKENESS_SCREENSHOTS
#define UNIT_TESTS
#endif

// Lua is a native library, which every Destroy() would look for.
#define DREAMLUAU_CLEAR_REF_USERDATA(object) null
