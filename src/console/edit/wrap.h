/* An editor's lines as rows of at most `width` columns. A row is known by the place where it
 * starts. The place between two rows of one line belongs to the second. */
#pragma once

#include "console/edit/editor.h"

/* Of the row that has this place. */
size_t wrap_row_start(const struct editor *editor, size_t at, int width);
/* Past the row's last character. */
size_t wrap_row_end(const struct editor *editor, size_t row, int width);
/* The row that many further down, or up if `rows` is negative, as far as there is one. */
size_t wrap_step(const struct editor *editor, size_t row, int rows, int width);
/* The place in the row that is nearest to a column, from 0. */
size_t wrap_place(const struct editor *editor, size_t row, int column, int width);
