/* Diagnostics as text, in the layout that editors and build tools know from C compilers, and as JSON. */
#include "api/diagnostics.h"
#include "api/text.h"

static const struct {
    char name[8], color[8];
} severities[] = {
    [DXILC_ERROR] = {"error", "\33[1;31m"},
    [DXILC_WARNING] = {"warning", "\33[1;33m"},
    [DXILC_INFO] = {"info", "\33[1;34m"},
    [DXILC_NOTE] = {"note", "\33[1;36m"},
};

#define BOLD "\33[1m"
#define GREEN "\33[1;32m"
#define PLAIN "\33[0m"

enum { TAB_WIDTH = 4, GUTTER_WIDTH = 5 };

typedef struct {
    Buffer out;
    const dxilc_result *result;
    const char *name; /* the source's, made printable */
    bool in_color;
} Printer;

static void set_style(Printer *p, const char *style) {
    if (p->in_color) buffer_text(&p->out, style);
}

static void repeat(Buffer *out, char c, uint32_t count) { memset(buffer_extend(out, count), c, count); }

/* The cells that a terminal gives a character: none for combining marks, two for East Asian scripts and emoji. */
static uint32_t cells_of(uint32_t code) {
    static const struct {
        uint32_t first, last, cells;
    } ranges[] = {
        {'\t', '\t', TAB_WIDTH}, {0x300, 0x36F, 0},     {0x1100, 0x115F, 2},   {0x200B, 0x200F, 0},
        {0x2E80, 0xA4CF, 2},     {0xAC00, 0xD7A3, 2},   {0xF900, 0xFAFF, 2},   {0xFE00, 0xFE0F, 0},
        {0xFF00, 0xFF60, 2},     {0x1F300, 0x1FAFF, 2}, {0x20000, 0x3FFFD, 2},
    };
    for (size_t i = 0; i < COUNT(ranges) && code >= ranges[i].first; i++)
        if (code <= ranges[i].last) return ranges[i].cells;
    return 1;
}

static uint32_t cells_between(Str text, uint32_t start, uint32_t end) {
    uint32_t cells = 0;
    while (start < MIN(end, text.size)) {
        Character c = str_character(text, start);
        cells += cells_of(c.code);
        start += c.size;
    }
    return cells;
}

static void print_place(Printer *p, const dxilc_diagnostic *d) {
    buffer_text(&p->out, p->name);
    if (d->line)
        buffer_format(&p->out, ":%u:%u", d->line, d->column);
    else if ((d->offset || d->length) && p->result->language == DXILC_LANGUAGE_SPIRV)
        buffer_format(&p->out, ": word %u", d->offset / 4);
    else if (d->offset || d->length)
        buffer_format(&p->out, ": byte %u", d->offset);
    buffer_text(&p->out, ": ");
}

static void print_excerpt(Printer *p, const dxilc_diagnostic *d) {
    Str line = str_from(d->excerpt);
    uint32_t line_start = p->out.count;
    buffer_format(&p->out, "%*u ", GUTTER_WIDTH, d->line);
    uint32_t gutter = p->out.count - line_start;
    buffer_text(&p->out, "| ");
    for (uint32_t i = 0; i < line.size; i++) {
        bool is_tab = line.data[i] == '\t';
        repeat(&p->out, is_tab ? ' ' : line.data[i], is_tab ? TAB_WIDTH : 1);
    }
    buffer_format(&p->out, "\n%*s| ", (int)gutter, "");
    repeat(&p->out, ' ', cells_between(line, 0, d->excerpt_offset));
    set_style(p, severities[d->severity].color);
    repeat(&p->out, '^', MAX(1, cells_between(line, d->excerpt_offset, d->excerpt_offset + d->length)));
    set_style(p, PLAIN);
    buffer_u8(&p->out, '\n');
}

static void print_text(Printer *p, const dxilc_diagnostic *d) {
    set_style(p, BOLD);
    print_place(p, d);
    set_style(p, severities[d->severity].color);
    buffer_format(&p->out, "%s: ", severities[d->severity].name);
    set_style(p, d->severity == DXILC_NOTE ? PLAIN : PLAIN BOLD);
    buffer_text(&p->out, d->message);
    set_style(p, PLAIN);
    if (d->rule) buffer_format(&p->out, " [%s]", d->rule);
    buffer_u8(&p->out, '\n');
    if (d->excerpt) print_excerpt(p, d);
    if (!d->help) return;
    repeat(&p->out, ' ', GUTTER_WIDTH + 1);
    set_style(p, GREEN);
    buffer_text(&p->out, "help: ");
    set_style(p, PLAIN);
    buffer_format(&p->out, "%s\n", d->help);
}

static void print_json_member(Buffer *out, const char *key, const char *text) {
    if (!text) return;
    buffer_format(out, ", \"%s\": ", key);
    json_string(out, str_from(text));
}

static void print_json(Printer *p, const dxilc_diagnostic *d) {
    buffer_format(&p->out, "{\"severity\": \"%s\"", severities[d->severity].name);
    print_json_member(&p->out, "file", p->result->source_name);
    if (d->line) buffer_format(&p->out, ", \"line\": %u, \"column\": %u", d->line, d->column);
    if (d->offset || d->length) buffer_format(&p->out, ", \"offset\": %u, \"length\": %u", d->offset, d->length);
    print_json_member(&p->out, "message", d->message);
    print_json_member(&p->out, "help", d->help);
    print_json_member(&p->out, "rule", d->rule);
    buffer_text(&p->out, "}\n");
}

Str diagnostics_format(Arena *arena, const dxilc_result *result, dxilc_format format) {
    const char *name = text_printable(arena, str_from(result->source_name));
    Printer printer = {{.arena = arena}, result, name, format == DXILC_FORMAT_COLOR};
    for (size_t i = 0; i < result->diagnostic_count; i++)
        (format == DXILC_FORMAT_JSON ? print_json : print_text)(&printer, &result->diagnostics[i]);
    return buffer_to_str(&printer.out);
}
