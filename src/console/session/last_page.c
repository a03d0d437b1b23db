#include "console/session/last_page.h"

#include <stdlib.h>
#include <string.h>

static char *without_colours(const char *text)
{
    struct buf plain = {0};
    for (const char *at = text; *at;) {
        size_t len = strcspn(at, "\033");
        buf_add(&plain, at, len);
        at += len + strcspn(at + len, "m");
        at += *at != '\0';
    }
    return buf_take(&plain);
}

void last_page_set(struct last_page *page, const char *text, const struct choices *choices)
{
    last_page_free(page);
    *page = (struct last_page){.text = without_colours(text), .choices = *choices};
}

void last_page_free(struct last_page *page)
{
    free(page->text);
    choices_free(&page->choices);
}
