/* The languages that dxilc reads, behind one interface. */
#ifndef DXILC_API_INPUT_H
#define DXILC_API_INPUT_H

#include "api/call.h"

typedef struct InputKind InputKind;

struct dxilc_module {
    const InputKind *kind;
    dxilc_language language;
    Bytes source;
    const char *source_name;
    const void *parsed; /* the front end's own */
    const dxilc_entry_point *entry_points;
    uint32_t entry_point_count;
    Arena arena; /* holds all of this, in a module that outlives its call */
};

/* An entry point to check or compile. */
typedef struct {
    const dxilc_module *module;
    uint32_t entry;
    const dxilc_pipeline_stage *pipeline; /* all the stages, this one among them; or none */
    size_t stage_count;
} Selection;

struct InputKind {
    /* Fills in `parsed` and the entry points, from `source`. */
    void (*parse)(Call *call, dxilc_module *module);
    /* NULL where only compiling gives the verdict. */
    void (*check)(Call *call, const Selection *selection);
    void (*compile)(Call *call, const Selection *selection);
    /* NULL for a language that has no listing. */
    Str (*disassemble)(Call *call);
};

extern const InputKind wgsl_input, spirv_input, dxbc_input, dxil_input;

/* The kind of the call's input. Fails the job if this build leaves it out. */
const InputKind *input_kind(Call *call);

/* Gives the module room for `count` entry points, for `parse` to fill. */
dxilc_entry_point *module_add_entry_points(Call *call, dxilc_module *module, uint32_t count);

/* The entry point that the options' `entry_point` and `stage` select. Fails the job unless there is exactly one. */
uint32_t module_select_entry(Call *call, const dxilc_module *module);

#endif
