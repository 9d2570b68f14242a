/* The commands. Each gets settings with as many inputs as its row in main.c allows. */
#ifndef DXILC_CLI_COMMANDS_H
#define DXILC_CLI_COMMANDS_H

#include "cli/settings.h"

typedef ExitStatus Action(const Settings *settings);

Action run_compile, run_check, run_validate, run_disasm, run_reflect, run_sign, run_specialize;
Action run_link, run_root_signature;

/* The two ways in which `compile` fills --out-dir. */
Action compile_batch, compile_pipeline;

#endif
