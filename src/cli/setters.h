/* From text to each kind of setting. */
#ifndef DXILC_CLI_SETTERS_H
#define DXILC_CLI_SETTERS_H

#include "cli/settings.h"

/* These write the setting's field. */
Setter set_switch, set_choice, set_number, set_version, set_text, set_file, set_locations, add_text;

Setter set_stage, set_read_locations, add_override, add_open_override, add_link, add_binding, place_sampler_heap,
    add_options_file;

/* The place of the first `length` bytes of `word` among words separated by '|', or -1. */
int index_among(const char *words, const char *word, size_t length);

#define BINDING_PARTS "any|cbv|srv|uav|sampler|plane-1|plane-2"

#endif
