#include "render/hunt/accepts_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define TOPIC_WIDTH 12
/* Characters take less room than words, so more of them are listed. */
#define CHARACTERS_A_WORD 6

static void add_rest(struct buf *out, const struct strlist *list, size_t shown)
{
    if (shown < list->count)
        buf_printf(out, " and %zu more", list->count - shown);
}

void text_cut_list(struct buf *out, const struct strlist *list, size_t most)
{
    size_t shown = 0;
    for (; shown < list->count && shown < most; shown++) {
        buf_puts(out, shown ? ", " : "");
        text_escape(out, list->items[shown], strlen(list->items[shown]), "");
    }
    add_rest(out, list, shown);
}

/* How many of the items, from `first` on, are letters or digits that follow each other. */
static size_t run_length(const struct strlist *list, size_t first)
{
    size_t length = 0;
    for (; first + length < list->count; length++) {
        const char *item = list->items[first + length];
        if (strlen(item) != 1 || !text_is_word_byte(*item) || *item == '_' ||
            *item != *list->items[first] + (int)length)
            break;
    }
    return length;
}

static void add_character(struct buf *out, const char *item)
{
    static const char *const blanks[] = {" ", "\t", "\n", "\r", "\f"};
    static const char *const names[] = {"space", "tab", "newline", "return", "form-feed"};
    int blank = text_index(item, blanks, ARRAY_LEN(blanks));
    if (blank >= 0)
        buf_puts(out, names[blank]);
    else
        text_escape(out, item, strlen(item), "");
}

/* Such as "( ) 0-9 a-z". */
static void add_characters(struct buf *out, const struct strlist *list, size_t most)
{
    struct strlist sorted = {0};
    strlist_add_from(&sorted, list, 0);
    strlist_sort(&sorted);
    size_t at = 0;
    for (size_t shown = 0; at < sorted.count && shown / CHARACTERS_A_WORD < most; shown++) {
        size_t run = run_length(&sorted, at);
        buf_puts(out, at ? " " : "");
        add_character(out, sorted.items[at]);
        if (run > 2)
            buf_printf(out, "-%s", sorted.items[at + run - 1]);
        at += run > 2 ? run : 1;
    }
    add_rest(out, &sorted, at);
    strlist_free(&sorted);
}

static void add_row(struct buf *out, struct style style, const char *topic, bool accepts,
                    struct buf *text)
{
    style_printf(out, style, TONE_STRONG, "%-*s", TOPIC_WIDTH, topic);
    style_printf(out, style, accepts ? TONE_INFO : TONE_WARN, accepts ? "accepts  " : "refuses  ");
    style_flow(out, style, ACCEPTS_INDENT, buf_text(text));
    buf_free(text);
}

static void add_topic(struct buf *out, struct style style, const struct accepts *accepts,
                      enum accept_topic topic, size_t most)
{
    const char *name = accept_topic_names[topic];
    const struct strlist *lists[] = {&accepts->accepted[topic], &accepts->refused[topic]};
    for (size_t i = 0; i < ARRAY_LEN(lists); i++) {
        if (!lists[i]->count)
            continue;
        struct buf text = {0};
        (topic == TOPIC_CHARACTERS ? add_characters : text_cut_list)(&text, lists[i], most);
        add_row(out, style, name, i == 0, &text);
        name = "";
    }
}

void text_accepts(struct buf *out, struct style style, const struct accepts *accepts, size_t most)
{
    for (enum accept_topic topic = 0; topic < TOPIC_COUNT; topic++)
        add_topic(out, style, accepts, topic, most);
    struct buf text = {0};
    if (accepts->longest_input)
        buf_printf(&text, "%zu characters in all", accepts->longest_input);
    if (accepts->longest_line)
        buf_printf(&text, "%s%zu characters in a line", text.len ? ", and " : "",
                   accepts->longest_line);
    if (text.len)
        add_row(out, style, "length", true, &text);
}
