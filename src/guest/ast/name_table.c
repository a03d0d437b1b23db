#include "guest/ast/name_table.h"

#include "base/alloc.h"

struct table_slot {
    PyObject *name;
    unsigned hash; /* of the name and the owner together */
    int owner;
    int value;
};

static unsigned hash_of(int owner, PyObject *name)
{
    return (unsigned)PyObject_Hash(name) + (unsigned)owner * 0x9e3779b1U;
}

static struct table_slot *find(const struct name_table *table, int owner, PyObject *name,
                               unsigned hash)
{
    for (size_t at = hash;; at++) {
        struct table_slot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->name || (slot->hash == hash && slot->owner == owner &&
                            (slot->name == name || PyUnicode_Compare(slot->name, name) == 0)))
            return slot;
    }
}

static void grow(struct name_table *table)
{
    struct name_table old = *table;
    table->capacity = old.capacity ? old.capacity * 4 : 32;
    table->slots = xcalloc(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        const struct table_slot *slot = &old.slots[i];
        if (slot->name)
            *find(table, slot->owner, slot->name, slot->hash) = *slot;
    }
    free(old.slots);
}

int name_table_get(const struct name_table *table, int owner, PyObject *name)
{
    return table->count ? find(table, owner, name, hash_of(owner, name))->value : 0;
}

int *name_table_put(struct name_table *table, int owner, PyObject *name)
{
    if (table->count * 2 >= table->capacity)
        grow(table);
    unsigned hash = hash_of(owner, name);
    struct table_slot *slot = find(table, owner, name, hash);
    if (!slot->name) {
        *slot = (struct table_slot){.name = Py_NewRef(name), .hash = hash, .owner = owner};
        table->count++;
    }
    return &slot->value;
}

void name_table_free(struct name_table *table)
{
    for (size_t i = 0; i < table->capacity; i++)
        Py_XDECREF(table->slots[i].name);
    free(table->slots);
    *table = (struct name_table){0};
}
