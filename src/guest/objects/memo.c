#include "guest/objects/memo.h"

#include "base/alloc.h"

#define FIRST_ROOM 64
#define MIXER 0x9e3779b97f4a7c15ULL

struct memo_row {
    struct memo_key key;
    uintptr_t value;
};

static struct memo_row *row_of(const struct memo *memo, struct memo_key key)
{
    uint64_t hash = (((uintptr_t)key.first * MIXER + (uintptr_t)key.second) * MIXER + key.third);
    for (size_t at = (hash * MIXER) >> 32;; at++) {
        struct memo_row *row = &memo->rows[at & (memo->room - 1)];
        if (!row->key.first || memcmp(&row->key, &key, sizeof key) == 0)
            return row;
    }
}

static void grow(struct memo *memo)
{
    struct memo old = *memo;
    memo->room = old.room ? 2 * old.room : FIRST_ROOM;
    memo->rows = xcalloc(memo->room, sizeof *memo->rows);
    for (size_t i = 0; i < old.room; i++)
        if (old.rows[i].key.first)
            *row_of(memo, old.rows[i].key) = old.rows[i];
    free(old.rows);
}

uintptr_t *memo_at(struct memo *memo, struct memo_key key)
{
    if (2 * memo->used >= memo->room)
        grow(memo);
    struct memo_row *row = row_of(memo, key);
    memo->used += !row->key.first;
    row->key = key;
    return &row->value;
}
