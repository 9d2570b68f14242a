#include "validate/findings.h"

#include "base/buffer.h"
#include "disasm/disasm.h"

enum { SHOWN_PER_RULE = 5, LONGEST_SHOWN_NAME = 200 };

const char *shown_name(const Findings *findings, Str name) {
    Buffer out = {.arena = &findings->job->arena};
    for (uint32_t i = 0; i < MIN(name.size, LONGEST_SHOWN_NAME); i++) {
        uint8_t byte = (uint8_t)name.data[i];
        if (byte >= ' ' && byte <= '~')
            buffer_u8(&out, byte);
        else
            buffer_format(&out, "\\%02X", byte);
    }
    if (name.size > LONGEST_SHOWN_NAME) buffer_text(&out, "...");
    return buffer_to_str(&out).data;
}

static Span span_of_place(const Findings *findings) {
    const Place *at = &findings->at;
    if (at->instruction) return findings->m->spans[at->instruction];
    if (at->resource) return at->resource->span;
    return at->entry ? at->entry->span : at->span;
}

static void note_instruction(const Findings *findings) {
    const Module *m = findings->m;
    Value instruction = findings->at.instruction;
    diag_note(findings->job, NO_SPAN, "in block %u of '%s': %s", ir_block(m, ir_inst(m, instruction)->block)->index,
              shown_name(findings, findings->at.function->symbol.name), disasm_value(m, instruction).data);
}

static void note_element(const Findings *findings) {
    static const char kinds[SIG_KIND_COUNT][16] = {"input", "output", "patch constant"};
    const SigElement *element = findings->at.element;
    const Entry *entry = findings->at.entry;
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++) {
        const Signature *signature = &entry->signatures[kind];
        for (uint32_t id = 0; id < signature->count; id++) {
            if (&signature->items[id] != element) continue;
            diag_note(findings->job, NO_SPAN, "in %s element %u of '%s': %s %u, %u by %u of %s at row %d, column %d",
                      kind == SIG_PATCH && entry->stage == STAGE_MESH ? "primitive" : kinds[kind], id,
                      shown_name(findings, entry->name), shown_name(findings, element->name), element->index,
                      element->rows, element->cols, component_name(element->type), element->start_row,
                      element->start_col);
        }
    }
}

static void note_resource(const Findings *findings) {
    const Resource *resource = findings->at.resource;
    diag_note(findings->job, NO_SPAN, "in the %s%s%s at %c%u, space %u", resource_kind_name(resource->shape.kind),
              resource->name.size ? " " : "", shown_name(findings, resource->name),
              register_letter(resource->shape.resource_class), resource->first_register, resource->space);
}

static void note_place(const Findings *findings) {
    const Place *at = &findings->at;
    if (at->instruction)
        note_instruction(findings);
    else if (at->element)
        note_element(findings);
    else if (at->resource)
        note_resource(findings);
    else if (at->global)
        diag_note(findings->job, NO_SPAN, "in the global '%s'", shown_name(findings, at->global->symbol.name));
    else if (at->entry)
        diag_note(findings->job, NO_SPAN, "in the entry point '%s'", shown_name(findings, at->entry->name));
    else if (at->function)
        diag_note(findings->job, NO_SPAN, "in the function '%s'", shown_name(findings, at->function->symbol.name));
}

void report(Findings *findings, const char *rule, const char *format, ...) {
    Job *job = findings->job;
    findings->count++;
    uint32_t repeats = str_map_get(&findings->counts_by_rule, str_from(rule)) + 1;
    if (repeats > SHOWN_PER_RULE || job->error_count >= MAX_ERRORS) return;
    str_map_set(&job->arena, &findings->counts_by_rule, str_from(rule), repeats);
    va_list args;
    va_start(args, format);
    diag_vreport(job, SEVERITY_ERROR, rule, span_of_place(findings), format, args);
    va_end(args);
    note_place(findings);
    if (repeats == SHOWN_PER_RULE) diag_note(job, NO_SPAN, "any further findings of this rule are not shown");
}
