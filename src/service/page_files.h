/* The bundled page, by each file's name. The build makes it, and leaves it empty if it has no page. */
#ifndef SERVICE_PAGE_FILES_H
#define SERVICE_PAGE_FILES_H

#include "base/embedded.h"

extern const EmbeddedFile page_files[];

#endif
