#include "supervisor/secrets/secret_search.h"

#include <stdlib.h>
#include <string.h>

#define BUCKET_BITS 12
/* No window of a form is longer than ten letters for each of this many bytes. */
#define LETTERS_KEPT ((size_t)10 * DECOY_VALUE_LIMIT)

struct window {
    const char *end; /* within a form */
    uint32_t len;
    uint32_t next; /* in its bucket, from 1 */
};

/* Every window of every form, by its last eight letters. */
struct window_table {
    size_t last_place; /* of the digits that are followed when they are spread out */
    uint32_t buckets[1U << BUCKET_BITS];
    /* For a random secret, the places of each digit: forwards in the low half, backwards in the
     * high one. */
    uint64_t places[256];
    struct window windows[];
};

static size_t bucket_of(const char *end)
{
    uint64_t last;
    memcpy(&last, end - sizeof last, sizeof last);
    return last * 0x9e3779b97f4a7c15ULL >> (64 - BUCKET_BITS);
}

static size_t count_windows(const struct secret_form *form)
{
    return (form->letters.len - form->window) / form->step + 1;
}

static void build_table(struct sought *sought)
{
    size_t count = 0;
    secret_forms_make(&sought->forms, sought->value);
    for (size_t i = 0; i < sought->forms.count; i++)
        count += count_windows(&sought->forms.items[i]);
    struct window_table *table = xcalloc(1, sizeof *table + count * sizeof(struct window));
    uint32_t added = 0;
    for (size_t i = 0; i < sought->forms.count; i++) {
        const struct secret_form *form = &sought->forms.items[i];
        for (size_t end = form->window; end <= form->letters.len; end += form->step) {
            uint32_t *bucket = &table->buckets[bucket_of(form->letters.data + end)];
            table->windows[added] =
                (struct window){form->letters.data + end, (uint32_t)form->window, *bucket};
            *bucket = ++added;
        }
    }
    size_t len = strlen(sought->value);
    const char *body = sought->value + secret_body(sought->value, &len);
    bool is_random = len >= SPREAD_LEAST && strspn(body, "0123456789abcdef") == len;
    len = len < DECOY_SECRET_LEN ? len : DECOY_SECRET_LEN;
    for (size_t i = 0; is_random && i < len; i++)
        table->places[(uint8_t)body[i]] |= 1ULL << i | 1ULL << (DECOY_SECRET_LEN + len - 1 - i);
    table->last_place = is_random ? len - 1 : 0;
    sought->table = table;
}

static bool window_ends_at(const struct window_table *table, const char *letters, size_t end)
{
    for (uint32_t at = table->buckets[bucket_of(letters + end)]; at;
         at = table->windows[at - 1].next) {
        const struct window *window = &table->windows[at - 1];
        if (window->len <= end &&
            memcmp(window->end - window->len, letters + end - window->len, window->len) == 0)
            return true;
    }
    return false;
}

/* A bit stays set for each start of the secret that the last few digits could continue. */
static void follow_spread(struct secret_search *search, const struct window_table *table,
                          char letter)
{
    const uint64_t firsts = 1ULL | 1ULL << DECOY_SECRET_LEN;
    if (letter < '0' || letter > 'f')
        return;
    uint64_t recent = 0;
    for (size_t i = SPREAD_LIMIT; i-- > 0;) {
        recent |= search->spread[i];
        search->spread[i] =
            i ? search->spread[i - 1] : (recent << 1 | firsts) & table->places[(uint8_t)letter];
    }
    if (search->spread[0] & firsts << table->last_place) {
        search->spread_out++;
        memset(search->spread, 0, sizeof search->spread);
    }
}

static void search_letters(struct secret_search *search, struct sought *sought)
{
    struct buf *letters = &search->letters;
    if (letters->len < FORM_LEAST_WINDOW)
        return;
    if (!sought->table)
        build_table(sought);
    for (size_t end = search->searched + 1; end <= letters->len; end++) {
        bool found = end >= FORM_LEAST_WINDOW && window_ends_at(sought->table, letters->data, end);
        search->in_forms += found && !search->in_form;
        search->in_form = found;
        follow_spread(search, sought->table, letters->data[end - 1]);
    }
    if (letters->len > 2 * LETTERS_KEPT)
        buf_consume(letters, letters->len - LETTERS_KEPT);
    search->searched = letters->len;
}

void secret_search_feed(struct secret_search *search, struct sought *sought, const char *bytes,
                        size_t len)
{
    if (!sought->value)
        return;
    size_t size = strlen(sought->value);
    struct buf joined = {0};
    buf_add(&joined, buf_text(&search->tail), search->tail.len);
    buf_add(&joined, bytes, len);
    char *fresh = joined.data + search->tail.len;
    for (const char *at = joined.data;
         (at = memmem(at, (size_t)(fresh + len - at), sought->value, size)); at++)
        search->as_it_is++;
    size_t tail = joined.len < size ? joined.len : size - 1;
    buf_truncate(&search->tail, 0);
    buf_add(&search->tail, joined.data + joined.len - tail, tail);

    size_t kept = 0;
    for (size_t i = 0; i < len; i++) {
        fresh[kept] = form_letter(bytes[i]);
        kept += fresh[kept] != 0;
    }
    buf_add(&search->letters, fresh, kept);
    buf_free(&joined);
    search_letters(search, sought);
}

size_t secret_search_count(const struct secret_search *search)
{
    size_t most = search->as_it_is > search->in_forms ? search->as_it_is : search->in_forms;
    return most > search->spread_out ? most : search->spread_out;
}

void secret_search_free(struct secret_search *search)
{
    buf_free(&search->tail);
    buf_free(&search->letters);
    *search = (struct secret_search){0};
}

size_t secret_count_in(struct sought *sought, const char *bytes, size_t len)
{
    struct secret_search search = {0};
    secret_search_feed(&search, sought, bytes, len);
    size_t count = secret_search_count(&search);
    secret_search_free(&search);
    return count;
}

void sought_free(struct sought *sought)
{
    secret_forms_free(&sought->forms);
    free(sought->table);
    *sought = (struct sought){0};
}
