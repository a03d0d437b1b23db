/* UTF-8, and making other people's text safe to show. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buf.h"

#define TEXT_BAD_BYTE UINT32_MAX

/* Decodes the character at the start of `len` (at least 1) bytes and returns how many it took.
 * A byte that starts no valid character takes 1 and gives TEXT_BAD_BYTE. */
size_t utf8_next(const char *bytes, size_t len, uint32_t *code_point);
void utf8_put(struct buf *out, uint32_t code_point);
/* The length of the longest prefix that is valid. */
size_t utf8_valid_prefix(const char *bytes, size_t len);
size_t utf8_length(const char *bytes, size_t len);
/* The length of the byte order mark that the bytes start with, or 0. */
size_t utf8_mark_length(const char *bytes, size_t len);
/* Appends the bytes with U+FFFD in place of each that is not UTF-8. */
void utf8_repair(struct buf *out, const char *bytes, size_t len);

/* Whether a terminal would act on the character instead of showing it: C0 and C1 controls, DEL,
 * line and paragraph separators, and those that reorder text. */
bool text_is_control(uint32_t code_point);
/* Appends the text with controls and bad bytes spelled out, as \x1b or \u202e. The ASCII controls
 * in `keep` (such as "\n\t") stay as they are. */
void text_escape(struct buf *out, const char *bytes, size_t len, const char *keep);
/* Appends whole lines, changed so that a CI runner that reads them finds no workflow command: it
 * takes one from a "::" that starts a line, and from a "##[" anywhere. */
void text_defuse(struct buf *out, const char *bytes, size_t len);

/* Whether the byte can be part of a Python name or number. */
bool text_is_word_byte(char byte);
/* How often the text has the word, with no such byte on either side. */
size_t text_count_word(const char *text, const char *word);
bool text_is_ascii(const char *text);
/* Whether Python keeps the word from being a name. */
bool text_is_keyword(const char *word);
/* What to put after a noun for this many of it: "s" or nothing. */
const char *text_plural(size_t count);
/* How many of the bytes have `value` in the bits of `mask`. */
size_t bytes_count(const char *bytes, size_t len, unsigned char mask, unsigned char value);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* Whether the dotted name is `outer` or lies inside it. */
bool text_is_dotted_within(const char *name, const char *outer);
/* Levenshtein distance between the first 63 bytes of each. */
size_t text_distance(const char *left, const char *right);
/* The candidate that `word` is most likely a slip for; NULL if none is like it. */
const char *text_nearest(const char *word, const char *const *candidates, size_t count);
/* Appends the names whose bits are in `chosen`, with the separator between them. */
void text_join(struct buf *out, const char *const *names, size_t count, unsigned chosen,
               const char *separator);
/* Whether the word is among those that spaces separate in `list`. */
bool text_among(const char *word, const char *list);
/* The position of `word` among the names, or -1. */
int text_index(const char *word, const char *const *names, size_t count);
