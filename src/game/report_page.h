/* Pages that stand alone in one file, such as a gallery's. */
#ifndef GAME_REPORT_PAGE_H
#define GAME_REPORT_PAGE_H

#include "dm/tree.h"

/* Generated, from report.css and gallery.html. */
extern const DmText report_style[], gallery_page[];

/* Appends the start that all these pages share, then this one from its title on, with report.css in place of
 * its PAGE_STYLE and the JSON in place of the later PAGE_DATA. */
void report_page_write(Buffer *out, const DmText *page, Span json);

#endif
