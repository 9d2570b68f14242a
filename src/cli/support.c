#include "cli/support.h"

#include "cli/platform.h"

#include <stdarg.h>
#include <stdlib.h>

static bool progress_is_shown;

void *reallocate(void *block, size_t size) {
    void *moved = realloc(block, size ? size : 1);
    if (moved) return moved;
    (void)fputs("dxilc: error: out of memory\n", stderr);
    _Exit(EXIT_CANNOT);
}

void *grow_for_one_more(const void *items, size_t count, size_t item_size) {
    bool is_full = !(count & (count - 1));
    return is_full ? reallocate((void *)items, (count ? 2 * count : 1) * item_size) : (void *)items;
}

static char *format_list(const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = reallocate(NULL, size);
    (void)vsnprintf(text, size, format, args);
    return text;
}

char *format_text(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = format_list(format, args);
    va_end(args);
    return text;
}

static void clear_progress(void) {
    if (progress_is_shown) (void)fputs("\r\33[K", stderr);
    progress_is_shown = false;
}

void print_message(const char *text) {
    lock();
    clear_progress();
    (void)fputs(text, stderr);
    unlock();
}

void print_progress(size_t done, size_t total) {
    if (!is_terminal(stderr)) return;
    lock();
    clear_progress();
    progress_is_shown = done < total;
    if (progress_is_shown) (void)fprintf(stderr, "compiled %zu of %zu files", done, total);
    unlock();
}

/* The message may quote a file's name or contents, which must not steer the terminal. */
static void print_complaint(const char *format, va_list args) {
    char *message = format_list(format, args);
    for (char *c = message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F) *c = '?';
    char *line = format_text("dxilc: error: %s\n", message);
    print_message(line);
    free(line);
    free(message);
}

ExitStatus complain(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_complaint(format, args);
    va_end(args);
    return EXIT_BAD_USAGE;
}

void refuse(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_complaint(format, args);
    va_end(args);
    _Exit(EXIT_BAD_USAGE);
}
