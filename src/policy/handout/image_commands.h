/* What the simple commands of a shell do to an image: those of RUN, and those that a start script
 * has before it starts the jail. */
#pragma once

#include "policy/handout/image.h"
#include "policy/handout/shell_words.h"

#define SHELL_PROGRAMS "sh bash dash ash zsh"

/* The index of the command's program: past words such as `then`, and past assignments. It is the
 * count of the words if there is none. */
size_t image_command_start(const struct shell_command *command);
/* Does to the image what the command would. False if that cannot be told. */
bool image_command_apply(struct image_reading *reading, struct image *image,
                         const struct shell_command *command);
/* Says that the command is left out. */
void image_command_remark(struct image_reading *reading, const struct shell_command *command);

/* Applies each command of a script, and makes a remark on the others. */
void image_script_apply(struct image_reading *reading, struct image *image, const char *text);
