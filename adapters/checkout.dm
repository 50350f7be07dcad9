// A checkout's own adapter is read last, so that it can override any proc of ours.
#if fexists("likeness_adapter.dm")
#include "likeness_adapter.dm"
#endif
