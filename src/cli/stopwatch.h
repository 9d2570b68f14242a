/* --time: the time of each phase, summed over all the calls of one thread. */
#ifndef DXILC_CLI_STOPWATCH_H
#define DXILC_CLI_STOPWATCH_H

#include "dxilc/dxilc.h"

enum { MAX_PHASES = 16 };

typedef struct {
    double last_reading;
    struct {
        const char *name;
        double seconds;
    } phases[MAX_PHASES];
} Stopwatch;

/* Makes calls with these options report to the stopwatch. */
void stopwatch_attach(Stopwatch *stopwatch, dxilc_options *options);

/* Leaves the time since the last phase out, if the options have a stopwatch. Call it before each library call. */
void stopwatch_resume(const dxilc_options *options);

void stopwatch_print(const Stopwatch *stopwatch, uint32_t rounds);

#endif
