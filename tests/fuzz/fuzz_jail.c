/* Any text as a script, with any trail laid over it: both come from outside. */
#include "fuzz.h"

#include "base/digest.h"
#include "supervisor/target/jail/turn_outcome.h"

#define TICKS 64

/* The same text gives the same trail. */
static uint32_t draw(uint64_t *state, uint32_t below)
{
    *state = digest_bytes(*state, "x", 1);
    return (uint32_t)(*state >> 20) % below;
}

static void make_trail(struct script_trail *trail, uint64_t state, uint16_t lines)
{
    struct trail_exception *exceptions[] = {&trail->exited, &trail->raised};
    *trail = (struct script_trail){.tick = TICKS};
    trail->first_execution = trail->latest_execution = draw(&state, 3) ? 0 : draw(&state, TICKS);
    for (size_t i = 0; i < ARRAY_LEN(exceptions); i++) {
        struct trail_exception *exception = exceptions[i];
        exception->tick = draw(&state, 2) ? draw(&state, TICKS) : 0;
        exception->place.file = (uint16_t)(draw(&state, 4) ? 0 : draw(&state, 20));
        exception->place.line = (uint16_t)draw(&state, lines);
        exception->kind = (enum raised_kind)draw(&state, 3);
        exception->began_there = draw(&state, 2);
        exception->is_deliberate = draw(&state, 2);
    }
    for (uint16_t line = 1; line < lines; line++) {
        struct trail_place place = {0, line};
        struct trail_visit *visit = &trail->visits[trail_slot(place)];
        visit->place = place;
        visit->first = draw(&state, TICKS);
        visit->latest = draw(&state, TICKS);
        visit->acted = draw(&state, TICKS);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct script_trail trail;
    char *text = xmemdup((const char *)data, size);
    struct outline *outline = outline_new("jail.py", text);
    int lines = outline->count ? outline->statements[outline->count - 1].last_line : 0;
    jail_traits_mark(outline, true);
    make_trail(&trail, digest_text(0, text), (uint16_t)(lines + 2));
    struct trail_view view = {.trail = &trail, .outlines = {outline}, .since = TICKS / 4};
    struct turn_outcome outcome =
        turn_outcome_of(&view, (struct turn_facts){size & 1, size & 2, size & 4});
    struct buf quoted = {0};
    if (outcome.test) {
        REQUIRE(outcome.test->outline == outline);
        statement_quote(&quoted, outcome.test, 40);
    }
    REQUIRE(is_utf8(buf_text(&quoted), quoted.len));
    buf_free(&quoted);
    outline_free(outline);
    free(text);
    return 0;
}
