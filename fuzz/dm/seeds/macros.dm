#define FLAG(n) (1 << (n))
#define ALIAS FLAG
#define HAT(id, rest...) /obj/hat/##id { name = #id; marks = list(0, ##rest); }
#if defined(FLAG) && DM_VERSION >= 515
HAT(fez, 1, 2)
#elif 1
#warn don't
#else
#endif
/obj/hat/flags = ALIAS(2) | ~FLAG(1) & 0xff
#undef FLAG
