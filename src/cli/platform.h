/* What the command line needs of the operating system beyond standard C. Paths are UTF-8. */
#ifndef DXILC_CLI_PLATFORM_H
#define DXILC_CLI_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Makes the standard streams binary, and a console take UTF-8 and colour. */
void platform_start(void);

bool is_terminal(FILE *stream); /* stdout or stderr */
double clock_seconds(void);

/* These two return false and set errno on failure. */
bool replace_file(const char *path, const void *data, size_t size); /* readers see all the old bytes or all the new */
bool make_directory(const char *path);                              /* one that exists already is fine */

bool is_same_file(const char *a, const char *b);

enum { MAX_THREADS = 64 };

uint32_t processor_count(void);

typedef struct {
    void (*function)(void *data);
    void *data;
} ThreadWork;

/* Runs the work on up to `count` threads, this one among them, and waits for them all. */
void run_on_threads(uint32_t count, ThreadWork work);

/* The one lock, around all that threads share. */
void lock(void);
void unlock(void);

#endif
