/* Exit statuses, memory and the command line's own messages. */
#ifndef DXILC_CLI_SUPPORT_H
#define DXILC_CLI_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#ifdef __MINGW32__ /* where plain `printf` names an older Microsoft dialect */
#define PRINTF_LIKE __attribute__((format(gnu_printf, 1, 2)))
#elif defined(__GNUC__)
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))
#else
#define PRINTF_LIKE
#endif

typedef enum {
    EXIT_DONE,
    EXIT_BAD_INPUT,
    EXIT_BAD_USAGE, /* also a file that could not be read or written */
    EXIT_CANNOT,    /* the input needs something that dxilc lacks, or dxilc is at fault */
} ExitStatus;

static inline ExitStatus worse(ExitStatus a, ExitStatus b) { return a > b ? a : b; }

/* These end the program when memory runs out. */
void *reallocate(void *block, size_t size);
char *format_text(const char *format, ...) PRINTF_LIKE;

/* Appends to an array whose capacity is the power of two at or above its count. */
void *grow_for_one_more(const void *items, size_t count, size_t item_size);
#define APPEND(T, items, count, ...) \
    ((items) = grow_for_one_more(items, count, sizeof(T)), ((T *)(items))[count] = (__VA_ARGS__), (void)(count)++)

/* Prints "dxilc: error: ..." as a line. */
ExitStatus complain(const char *format, ...) PRINTF_LIKE;

/* The same, and exits with EXIT_BAD_USAGE. For the main thread, before any work has started. */
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE;

/* Writes to standard error in one piece, in the place of the progress line. Any thread may call these. */
void print_message(const char *text);
void print_progress(size_t done, size_t total); /* the line goes when all are done */

#endif
