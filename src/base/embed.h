/* Puts a text file into the program as it is built. */
#pragma once

/* Defines `name` as the file's text, with a NUL after it. The path starts from the top of the tree,
 * and the Makefile must say that the object depends on the file. */
#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name                    \
            ":\n.incbin \"" path "\"\n.byte 0\n.popsection");                                      \
    extern const char(name)[] __attribute__((visibility("hidden")))
