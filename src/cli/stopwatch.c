#include "cli/stopwatch.h"

#include "cli/platform.h"

#include <string.h>

static void phase_done(void *user, const char *name) {
    Stopwatch *stopwatch = user;
    double now = clock_seconds();
    size_t i = 0;
    while (i < MAX_PHASES - 1 && stopwatch->phases[i].name && strcmp(stopwatch->phases[i].name, name) != 0) i++;
    stopwatch->phases[i].name = name;
    stopwatch->phases[i].seconds += now - stopwatch->last_reading;
    stopwatch->last_reading = now;
}

void stopwatch_attach(Stopwatch *stopwatch, dxilc_options *options) {
    options->phase_done = phase_done;
    options->phase_user = stopwatch;
}

void stopwatch_resume(const dxilc_options *options) {
    Stopwatch *stopwatch = options->phase_user;
    if (stopwatch) stopwatch->last_reading = clock_seconds();
}

void stopwatch_print(const Stopwatch *stopwatch, uint32_t rounds) {
    double total = 0, microseconds_per_round = 1e6 / rounds;
    for (size_t i = 0; i < MAX_PHASES; i++) total += stopwatch->phases[i].seconds;
    for (size_t i = 0; i < MAX_PHASES && stopwatch->phases[i].name; i++) {
        double seconds = stopwatch->phases[i].seconds;
        (void)fprintf(stderr, "%-16s %10.1f us %5.1f%%\n", stopwatch->phases[i].name, seconds * microseconds_per_round,
                      100 * seconds / total);
    }
    (void)fprintf(stderr, "%-16s %10.1f us\n", "total", total * microseconds_per_round);
}
