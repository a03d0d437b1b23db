/* What an interpreter on the host says of itself. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

/* Every path is the host's, as the interpreter spells it, but never has "..". */
struct python_facts {
    char *implementation;
    char *version;
    int major;
    int minor;
    char *executable;    /* behind any shim, but still in its virtual environment if it has one */
    char *prefix;        /* the base one */
    char *standard;      /* the folder of the standard library */
    struct strlist path; /* sys.path, before any packages are added to it */
    struct strlist packages; /* where its installer puts those */
    /* Why Gauntlet cannot watch from inside it, such as "it is a debug build"; NULL if it can. */
    const char *unobservable;
};

/* Runs `program` once, briefly, and without the code that its packages add to a start. Fails if it
 * is not a Python. Free the facts whether or not this succeeds. */
bool python_facts_ask(struct python_facts *facts, const char *program, struct error *error);
void python_facts_free(struct python_facts *facts);
