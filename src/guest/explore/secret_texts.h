/* The run's flag and secrets, which the search looks for and must keep out of its answer. */
#pragma once

#include "guest/cpython/cpython.h"
#include "protocol/guest_protocol.h"

/* The input must last. */
void secret_texts_prepare(const struct run_input *input);
bool text_holds_secret(const char *text);
/* Those that a str, bytes or bytearray has in it, as bits. */
unsigned secrets_in_object(PyObject *object);
bool object_holds_secret(PyObject *object);
