/* Reporting that a rule is broken, and where. */
#ifndef DXILC_VALIDATE_FINDINGS_H
#define DXILC_VALIDATE_FINDINGS_H

#include "shader/shader.h"

/* What is being checked. A finding shows the first of these that is set. */
typedef struct {
    Value instruction; /* in `function` */
    const SigElement *element;
    const Resource *resource;
    const Global *global;
    const Entry *entry;
    const Function *function;
    Span span; /* where none of the above has one */
} Place;

typedef struct {
    Job *job;
    const Module *m; /* NULL if no place needs it */
    Place at;
    uint32_t count;
    StrMap counts_by_rule;
} Findings;

#ifdef __GNUC__
#define RARELY_CALLED __attribute__((cold))
#else
#define RARELY_CALLED
#endif

/* `rule` is static text. Only the first few findings of each rule are shown, so that one mistake repeated in many
 * instructions hides no other. */
RARELY_CALLED void report(Findings *findings, const char *rule, const char *format, ...) PRINTF_LIKE(3);

/* A name from a file, as text that is safe to show. */
const char *shown_name(const Findings *findings, Str name);

#endif
