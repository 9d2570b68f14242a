/* dxilc: WGSL, SPIR-V and DXBC to validated, signed DXIL.
 *
 *     dxilc_result *result;
 *     if (dxilc_compile(source, size, NULL, &result) == DXILC_OK)
 *         create_pipeline(result->data, result->size);
 *     else if (result)
 *         fputs(result->messages, stderr);
 *     dxilc_result_free(result);
 *
 * There is no global state and nothing to initialise: any thread may call anything. The library never prints, exits or
 * opens a file, and needs at most 512 KiB of stack. Text is UTF-8. It keeps no pointer to an argument after a call.
 */
#ifndef DXILC_DXILC_H
#define DXILC_DXILC_H

#include "options.h"

#define DXILC_VERSION "0.1.0"

/* A Windows DLL gets its exports from a list that the build makes of these declarations. */
#if defined(__GNUC__) && !defined(_WIN32)
#define DXILC_API __attribute__((visibility("default")))
#else
#define DXILC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum dxilc_status {
    DXILC_OK,
    DXILC_BAD_INPUT, /* wrong, or past a documented limit */
    DXILC_BAD_OPTIONS,
    DXILC_UNSUPPORTED,    /* the input is right but needs something that dxilc or Direct3D 12 lacks */
    DXILC_INTERNAL_FAULT, /* dxilc found a fault in itself, and gives no output */
    DXILC_NO_MEMORY
} dxilc_status;

typedef enum dxilc_language {
    DXILC_LANGUAGE_WGSL,
    DXILC_LANGUAGE_SPIRV,
    DXILC_LANGUAGE_DXBC,
    DXILC_LANGUAGE_DXIL
} dxilc_language;

/* ---- Results ---- */

/* A note belongs to the nearest diagnostic before it that is not a note. */
typedef enum dxilc_severity { DXILC_ERROR, DXILC_WARNING, DXILC_INFO, DXILC_NOTE } dxilc_severity;

typedef struct dxilc_diagnostic {
    const char *message;
    const char *help;        /* how to mend it, or NULL */
    const char *rule;        /* such as "derivative_uniformity" or "Instr.NoUDivByZero", or NULL */
    uint32_t severity;       /* dxilc_severity */
    uint32_t offset, length; /* the place, in bytes of the input; both 0 when there is none */
    uint32_t line, column;   /* from 1, the column in code points; both 0 for binary input or no place */
    uint32_t excerpt_offset; /* where the place starts in `excerpt`, in bytes */
    const char *excerpt;     /* the source line, or the part of a long one around the place; NULL when `line` is 0 */
} dxilc_diagnostic;

/* What a call gives back. It owns all that it points to. Only the library makes one, and new fields go last. */
typedef struct dxilc_result {
    uint32_t status;     /* dxilc_status */
    uint32_t language;   /* dxilc_language, of the input */
    const uint8_t *data; /* the output, followed by a zero byte that `size` leaves out; NULL on failure */
    size_t size;
    const char *messages; /* the diagnostics as plain text; empty when there are none */
    const dxilc_diagnostic *diagnostics;
    size_t diagnostic_count;
    const char *source_name;
    const struct dxilc_reflection *reflection; /* see <dxilc/reflect.h>; NULL unless asked for */
} dxilc_result;

/* Every call sets its `*result`, on failure too; it is NULL only with DXILC_NO_MEMORY. Freeing NULL does nothing. */
DXILC_API void dxilc_result_free(dxilc_result *result);

typedef enum dxilc_format {
    DXILC_FORMAT_TEXT,
    DXILC_FORMAT_COLOR, /* text with a terminal's escape sequences */
    DXILC_FORMAT_JSON   /* one line for each diagnostic, holding one object */
} dxilc_format;

/* Writes the diagnostics of `from` as the data of a new result. If `from` is NULL, that is DXILC_NO_MEMORY again. */
DXILC_API dxilc_status dxilc_format_diagnostics(const dxilc_result *from, dxilc_format format, dxilc_result **result);

/* ---- One call ---- */

/* Compiles one entry point of WGSL, SPIR-V or DXBC. DXIL is validated, rebound or stripped, and signed again. */
DXILC_API dxilc_status dxilc_compile(const void *source, size_t size, const dxilc_options *options,
                                     dxilc_result **result);

/* SPIR-V, DXBC and DXIL are told by their magic numbers and parts; anything else is WGSL. */
DXILC_API dxilc_language dxilc_language_of(const void *source, size_t size);

/* ---- Parse once, compile many ---- */

/* A checked source. It never changes, so threads may share it without a lock. */
typedef struct dxilc_module dxilc_module;

typedef struct dxilc_entry_point {
    const char *name;
    uint32_t stage; /* dxilc_stage */
} dxilc_entry_point;

/* Gives WebGPU's verdict at module creation. `*module` is NULL on failure; `*result` holds errors and warnings. */
DXILC_API dxilc_status dxilc_parse(const void *source, size_t size, const dxilc_options *options, dxilc_module **module,
                                   dxilc_result **result);

/* Results outlive their module. Freeing NULL does nothing. */
DXILC_API void dxilc_module_free(dxilc_module *module);

/* The module's entry points, in the source's order. They last as long as the module. */
DXILC_API const dxilc_entry_point *dxilc_module_entry_points(const dxilc_module *module, size_t *count);

/* Gives WebGPU's verdict at pipeline creation for the options' entry point and overrides, and no output. */
DXILC_API dxilc_status dxilc_module_check(const dxilc_module *module, const dxilc_options *options,
                                          dxilc_result **result);

DXILC_API dxilc_status dxilc_module_compile(const dxilc_module *module, const dxilc_options *options,
                                            dxilc_result **result);

typedef struct dxilc_pipeline_stage {
    const dxilc_module *module;
    const dxilc_options *options;
} dxilc_pipeline_stage;

/* Compiles the stages of one graphics pipeline, given in the order in which they run, into `results[0 .. count)`. Each
 * stage drops the outputs that the next does not read, with the code that feeds them. DXILC_GENERATE_ROOT_SIGNATURE in
 * the first stage's options gives them all one root signature. It stops at the first failure and returns its status;
 * the results of the stages that it did not reach are NULL. If the stages do not link, `results[0]` alone tells why. */
DXILC_API dxilc_status dxilc_compile_pipeline(const dxilc_pipeline_stage *stages, size_t count, dxilc_result **results);

/* ---- Finished containers ---- */

/* Checks DXIL at the level of the options' `validation`. FULL includes the container's hash. */
DXILC_API dxilc_status dxilc_validate(const void *container, size_t size, const dxilc_options *options,
                                      dxilc_result **result);

/* Validates all but the old hash, and gives the container with a new one. */
DXILC_API dxilc_status dxilc_sign(const void *container, size_t size, const dxilc_options *options,
                                  dxilc_result **result);

/* Gives DXIL as text that Microsoft's assembler accepts, and DXBC as FXC lists it. */
DXILC_API dxilc_status dxilc_disassemble(const void *container, size_t size, const dxilc_options *options,
                                         dxilc_result **result);

/* ---- Names ---- */

/* DXILC_VERSION of the library that is running. */
DXILC_API const char *dxilc_version(void);

/* Such as "vertex" or "closest-hit"; NULL for a number that is no stage. */
DXILC_API const char *dxilc_stage_name(uint32_t stage);

#ifdef __cplusplus
}
#endif

#endif
