#include "game/report_page.h"

#include <string.h>

static const char page_start[] = "<!doctype html>\n"
                                 "<html lang=\"en\">\n"
                                 "<head>\n"
                                 "<meta charset=\"utf-8\">\n"
                                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                                 "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                                 "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n";

/* Gives the text after the mark. */
static const char *append_until(Buffer *out, const char *text, const char *mark) {
    const char *found = strstr(text, mark);
    buffer_append(out, text, (size_t)(found - text));
    return found + strlen(mark);
}

void report_page_write(Buffer *out, const DmText *page, Span json) {
    buffer_append_text(out, page_start);
    const char *rest = append_until(out, page->text.start, "PAGE_STYLE");
    buffer_append_text(out, report_style->text.start);
    rest = append_until(out, rest, "PAGE_DATA");
    /* In JSON a < stands only within a text, where it has another spelling that cannot end the script. */
    while (json.length > 0) {
        size_t length = json.length;
        Span part = span_take(&json, '<');
        buffer_append(out, part.start, part.length);
        buffer_append_text(out, part.length < length ? "\\u003c" : "");
    }
    buffer_append_text(out, rest);
}
