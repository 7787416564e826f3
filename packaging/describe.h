/* Describing the program from its own tables, to standard output. This runs while building, and is
 * not installed. */
#ifndef HX_PACKAGING_DESCRIBE_H
#define HX_PACKAGING_DESCRIBE_H

#include "cmd/commands/commands.h"

void hx_describe_for_manual(void);
void hx_describe_for_bash(void);
void hx_describe_for_zsh(void);
void hx_describe_for_fish(void);
/* Completes the outline on standard input. False, with a message, if it does not fit the reader. */
bool hx_describe_scenes(void);

#endif
