/* A target's file as a player may read it: decoded, and with the target's secret masked. */
#pragma once

#include "policy/policy.h"

/* Appends the text, with the file's own line numbers. If it cannot be decoded this fails, and
 * appends what it can make of the bytes. Only for a defence that brings files. */
bool shown_source_read(struct buf *out, const struct policy *policy, const char *name,
                       struct error *error);
