/* From byte offsets to lines, columns and excerpts. */
#include "api/diagnostics.h"
#include "api/text.h"

#include <stdlib.h>

_Static_assert((int)SEVERITY_WARNING == DXILC_WARNING && (int)SEVERITY_INFO == DXILC_INFO &&
                   (int)SEVERITY_NOTE == DXILC_NOTE,
               "a job's severities are the public ones");

/* A minified shader is one line, so an excerpt reaches only this many bytes to each side of its place. */
enum { EXCERPT_REACH = 120, MAX_MESSAGE_SIZE = 4096, BYTE_ORDER_MARK = 0xFEFF };

typedef struct {
    uint32_t offset, line, column, line_start;
} Cursor;

/* WGSL, "Blankspace and Line Breaks". */
static bool is_line_break(uint32_t code) {
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

static void advance(Cursor *cursor, Str source, uint32_t to) {
    while (cursor->offset < to) {
        Character c = str_character(source, cursor->offset);
        bool is_mark = c.code == BYTE_ORDER_MARK && !cursor->offset;
        cursor->offset += c.size;
        bool is_half_a_break = c.code == '\r' && cursor->offset < source.size && source.data[cursor->offset] == '\n';
        if (is_mark)
            cursor->line_start = cursor->offset;
        else if (is_line_break(c.code) && !is_half_a_break)
            *cursor = (Cursor){cursor->offset, cursor->line + 1, 1, cursor->offset};
        else if (!is_half_a_break)
            cursor->column++;
    }
}

static void add_excerpt(Arena *arena, dxilc_diagnostic *diagnostic, Str source, Cursor place) {
    uint32_t start = place.offset - MIN(place.offset - place.line_start, EXCERPT_REACH);
    while (start < place.offset && (source.data[start] & 0xC0) == 0x80) start++;
    uint32_t end = start;
    while (end < source.size && end < place.offset + EXCERPT_REACH) {
        Character c = str_character(source, end);
        if (is_line_break(c.code)) break;
        end += c.size;
    }
    diagnostic->excerpt = text_printable(arena, (Str){source.data + start, end - start});
    diagnostic->excerpt_offset = MIN(place.offset, end) - start;
}

static int compare_offsets(const void *a, const void *b) {
    uint32_t x = (*(dxilc_diagnostic *const *)a)->offset, y = (*(dxilc_diagnostic *const *)b)->offset;
    return (x > y) - (x < y);
}

/* In the source's order, so that the source is read once however many there are. */
static void add_lines(Arena *arena, dxilc_diagnostic *diagnostics, uint32_t count, Str source) {
    dxilc_diagnostic **placed = NEW_ARRAY(arena, dxilc_diagnostic *, count);
    uint32_t placed_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (diagnostics[i].offset || diagnostics[i].length) placed[placed_count++] = &diagnostics[i];
    qsort(placed, placed_count, sizeof *placed, compare_offsets);
    Cursor cursor = {.line = 1, .column = 1};
    for (uint32_t i = 0; i < placed_count; i++) {
        advance(&cursor, source, MIN(placed[i]->offset, source.size));
        placed[i]->line = cursor.line;
        placed[i]->column = cursor.column;
        add_excerpt(arena, placed[i], source, cursor);
    }
}

static const char *copy_message(Arena *arena, const char *message) {
    return message ? text_printable(arena, (Str){message, (uint32_t)MIN(strlen(message), MAX_MESSAGE_SIZE)}) : NULL;
}

const dxilc_diagnostic *diagnostics_locate(Arena *arena, const Call *call) {
    uint32_t count = call->job.diagnostics.count;
    dxilc_diagnostic *diagnostics = NEW_ARRAY(arena, dxilc_diagnostic, count);
    for (uint32_t i = 0; i < count; i++) {
        const Diagnostic *from = &call->job.diagnostics.items[i];
        diagnostics[i] = (dxilc_diagnostic){
            .message = copy_message(arena, from->message),
            .help = copy_message(arena, from->help),
            .rule = from->rule,
            .severity = from->severity,
            .offset = from->span.start,
            .length = MAX(from->span.start, from->span.end) - from->span.start,
        };
    }
    if (call->language == DXILC_LANGUAGE_WGSL)
        add_lines(arena, diagnostics, count, (Str){(const char *)call->input.data, (uint32_t)call->input.size});
    return diagnostics;
}
