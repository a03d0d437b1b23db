/* Any bytes as a level's file. What parses must be whole, and its page must be safe to show. */
#include "fuzz.h"

#include "console/play/play_text.h"

static void check_page(struct level *level)
{
    struct buf page = {0};
    level->source_name = xstrdup("jail.py");
    level->source = xstrdup(level->starter);
    play_text_page(&page, (struct style){0}, &(struct play_record){0}, level);
    play_text_defence(&page, (struct style){0}, level);
    REQUIRE(is_utf8(page.data, page.len) && !strpbrk(page.data, "\033\r\a\b"));
    buf_free(&page);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct level level = {0};
    struct error error = {0};
    if (level_parse(&level, "level.yaml", (const char *)data, size, &error)) {
        REQUIRE(*level.title && *level.goal && *level.profile && level.win);
        REQUIRE(level.sandbox);
        int least = level_worth(&level, level.hints.count);
        REQUIRE(least > 0 && least <= level.points && 2 * least >= level.points);
        check_page(&level);
    } else {
        REQUIRE(text_starts_with(error.message, "level.yaml:"));
    }
    level_free(&level);
    return 0;
}
