/* An ordered list of strings, which it owns. Zero-initialise it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct strlist {
    char **items;
    size_t count;
};

void strlist_add(struct strlist *list, const char *text);
/* Adds it unless it is there. */
void strlist_add_new(struct strlist *list, const char *text);
/* Adds each of the words, which spaces separate. */
void strlist_add_words(struct strlist *list, const char *words);
/* Adds those of another list, from its item `first` on. */
void strlist_add_from(struct strlist *list, const struct strlist *other, size_t first);
/* Adds a string from malloc, and owns it from then on. */
void strlist_take(struct strlist *list, char *text);
/* False if it was not there. */
bool strlist_remove(struct strlist *list, const char *text);
bool strlist_has(const struct strlist *list, const char *text);
void strlist_sort(struct strlist *list);
/* The caller frees the result. */
char *strlist_join(const struct strlist *list, const char *separator);
void strlist_free(struct strlist *list);
