/* Whether a PSV0 part says what the module implies. Writers order its strings and indices as they like, so equal bytes
 * are enough but not needed. */
#include "validate/validator.h"

/* Offsets in the runtime record, and its size in the versions that added them. */
enum {
    INFO_STAGE = 24,
    INFO_USES_VIEW_ID,
    INFO_PATCH_ROWS,
    INFO_ELEMENT_COUNTS = 28,
    INFO_INPUT_ROWS = 31,
    INFO_OUTPUT_ROWS,
    INFO_SIZE_WITH_SIGNATURES = 36,
    INFO_ENTRY_NAME = 48,
    INFO_SIZE_WITH_NAME = 52,
    INFO_FURTHER_TABLES = 56, /* flags for those of shader model 6.10 */
};

enum { ELEMENT_NAME = 0, ELEMENT_INDICES = 4, ELEMENT_ROWS = 8, ELEMENT_SEMANTIC = 11, ELEMENT_SIZE = 16 };

typedef struct {
    Bytes info, resources, strings, indices, elements, dependences;
    uint32_t resource_size, element_size;
    bool has_elements;
    Bytes rest; /* not yet read */
    bool is_short;
} Pipeline;

static Bytes take(Pipeline *part, uint64_t size) {
    part->is_short |= size > part->rest.size;
    Bytes taken = {part->rest.data, part->is_short ? 0 : (size_t)size};
    part->rest = (Bytes){taken.data + taken.size, part->rest.size - taken.size};
    return taken;
}

static uint32_t take_word(Pipeline *part) {
    Bytes word = take(part, 4);
    return word.size ? load_u32(word.data) : 0;
}

static uint32_t mask_size(uint32_t rows) { return 4 * ((rows + 7) / 8); }

/* A mask of outputs for the view id, and one for each input component. */
static uint32_t dependences_size(const uint8_t *info) {
    uint32_t stage = info[INFO_STAGE], masks = (info[INFO_USES_VIEW_ID] != 0) + 4u * info[INFO_INPUT_ROWS], size = 0;
    for (uint32_t stream = 0; stream < SIG_MAX_STREAMS; stream++)
        size += masks * mask_size(info[INFO_OUTPUT_ROWS + stream]);
    if (stage == STAGE_HULL || stage == STAGE_MESH) size += masks * mask_size(info[INFO_PATCH_ROWS]);
    if (stage == STAGE_DOMAIN) size += 4u * info[INFO_PATCH_ROWS] * mask_size(info[INFO_OUTPUT_ROWS]);
    return size;
}

static void read_signatures(Pipeline *part) {
    const uint8_t *counts = part->info.data + INFO_ELEMENT_COUNTS;
    uint32_t element_count = counts[SIG_INPUT] + counts[SIG_OUTPUT] + counts[SIG_PATCH];
    part->strings = take(part, take_word(part));
    part->indices = take(part, 4 * (uint64_t)take_word(part));
    part->has_elements = element_count;
    if (element_count) part->element_size = take_word(part);
    part->elements = take(part, (uint64_t)element_count * part->element_size);
    part->dependences = take(part, dependences_size(part->info.data));
}

static bool read_pipeline(Pipeline *part, Bytes bytes) {
    *part = (Pipeline){.rest = bytes};
    part->info = take(part, take_word(part));
    uint32_t resource_count = take_word(part);
    if (resource_count) part->resource_size = take_word(part);
    part->resources = take(part, (uint64_t)resource_count * part->resource_size);
    if (part->info.size >= INFO_SIZE_WITH_SIGNATURES) read_signatures(part);
    if (part->info.size > INFO_FURTHER_TABLES && part->info.data[INFO_FURTHER_TABLES] & 1) return false;
    Bytes strings = part->strings;
    return !part->is_short && !part->rest.size && strings.size % 4 == 0 &&
           (!strings.size || !strings.data[strings.size - 1]);
}

typedef struct {
    Findings *findings;
    Pipeline found, expected;
    bool *string_is_used, *index_is_used;
    bool differs;
} Comparison;

static Bytes slice(Bytes bytes, size_t start, size_t end) {
    return start < bytes.size ? (Bytes){bytes.data + start, MIN(end, bytes.size) - start} : (Bytes){0};
}

static bool same_bytes(Bytes a, Bytes b) { return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size)); }

static void require_same(Comparison *c, Bytes found, Bytes expected, const char *what) {
    if (same_bytes(found, expected)) return;
    report(c->findings, "Container.ContentMatches", "PSV0 and the module disagree about %s", what);
    c->differs = true;
}

static void report_outside(Comparison *c, const char *what) {
    report(c->findings, "Container.ContentInvalid", "%s lies outside its table in PSV0", what);
    c->differs = true;
}

static Bytes string_at(const Pipeline *part, uint32_t offset) {
    if (offset >= part->strings.size) return (Bytes){0};
    return (Bytes){part->strings.data + offset, strlen((const char *)part->strings.data + offset)};
}

/* Each of `found` and `expected` points at the offset of a string. */
static void compare_name(Comparison *c, const uint8_t *found, const uint8_t *expected, bool matters, const char *what) {
    uint32_t offset = load_u32(found);
    if (offset >= c->found.strings.size) {
        report_outside(c, what);
        return;
    }
    c->string_is_used[offset] = true;
    if (matters) require_same(c, string_at(&c->found, offset), string_at(&c->expected, load_u32(expected)), what);
}

static Bytes indices_of(const Pipeline *part, const uint8_t *element) {
    uint64_t first = load_u32(element + ELEMENT_INDICES), end = first + element[ELEMENT_ROWS];
    return end <= part->indices.size / 4 ? slice(part->indices, 4 * (size_t)first, 4 * (size_t)end) : (Bytes){0};
}

static void compare_element(Comparison *c, const uint8_t *found, const uint8_t *expected) {
    compare_name(c, found + ELEMENT_NAME, expected + ELEMENT_NAME, expected[ELEMENT_SEMANTIC] == SEM_ARBITRARY,
                 "the name of an element");
    require_same(c, (Bytes){found + ELEMENT_ROWS, ELEMENT_SIZE - ELEMENT_ROWS},
                 (Bytes){expected + ELEMENT_ROWS, ELEMENT_SIZE - ELEMENT_ROWS}, "the place or type of an element");
    Bytes indices = indices_of(&c->found, found);
    if (indices.size / 4 != found[ELEMENT_ROWS]) {
        report_outside(c, "an index of an element");
        return;
    }
    for (uint32_t row = 0; row < found[ELEMENT_ROWS]; row++)
        c->index_is_used[load_u32(found + ELEMENT_INDICES) + row] = true;
    require_same(c, indices, indices_of(&c->expected, expected), "an index of an element");
}

/* The first string may be an empty one that nothing names, and up to three zeros pad the table. */
static void check_tables_are_used(const Comparison *c) {
    Bytes strings = c->found.strings;
    size_t end = strings.size;
    while (end + 3 > strings.size && end && !strings.data[end - 1]) end--;
    for (size_t at = 0; at < end; at += string_at(&c->found, (uint32_t)at).size + 1)
        if (!c->string_is_used[at] && (at || strings.data[0]))
            report(c->findings, "Container.UnusedItemInTable", "nothing uses the string at %u in PSV0", (uint32_t)at);
    for (uint32_t i = 0; i < c->found.indices.size / 4; i++)
        if (!c->index_is_used[i])
            report(c->findings, "Container.UnusedItemInTable", "nothing uses semantic index %u in PSV0", i);
}

static void compare_pipelines(Comparison *c) {
    const Pipeline *found = &c->found, *expected = &c->expected;
    require_same(c, slice(found->info, 0, INFO_ENTRY_NAME), slice(expected->info, 0, INFO_ENTRY_NAME),
                 "the properties of the stage");
    require_same(c, slice(found->info, INFO_SIZE_WITH_NAME, INFO_FURTHER_TABLES),
                 slice(expected->info, INFO_SIZE_WITH_NAME, INFO_FURTHER_TABLES), "the size of groupshared memory");
    require_same(c, found->resources, expected->resources, "the resources");
    require_same(c, found->dependences, expected->dependences, "which outputs depend on which inputs");
    if (found->info.size >= INFO_SIZE_WITH_NAME)
        compare_name(c, found->info.data + INFO_ENTRY_NAME, expected->info.data + INFO_ENTRY_NAME, true,
                     "the name of the entry point");
    for (size_t at = 0; at < MIN(found->elements.size, expected->elements.size); at += ELEMENT_SIZE)
        compare_element(c, found->elements.data + at, expected->elements.data + at);
    check_tables_are_used(c);
}

static bool same_record_sizes(const Pipeline *found, const Pipeline *expected) {
    bool both_have_resources = found->resource_size && expected->resource_size;
    return found->info.size == expected->info.size && (!found->has_elements || found->element_size == ELEMENT_SIZE) &&
           (!both_have_resources || found->resource_size == expected->resource_size);
}

void check_pipeline_part(Findings *findings, Bytes found, Bytes expected) {
    if (same_bytes(found, expected)) return;
    Comparison c = {.findings = findings};
    if (!read_pipeline(&c.found, found)) {
        report(findings, "Container.ContentInvalid", "the tables of PSV0 do not add up to its size");
        return;
    }
    if (!read_pipeline(&c.expected, expected) || !same_record_sizes(&c.found, &c.expected)) {
        report(findings, "Container.ContentMatches",
               "the records of PSV0 are not those of the module's validator version");
        return;
    }
    c.string_is_used = NEW_ARRAY(&findings->job->arena, bool, c.found.strings.size);
    c.index_is_used = NEW_ARRAY(&findings->job->arena, bool, c.found.indices.size / 4);
    compare_pipelines(&c);
    if (c.differs) report(findings, "Container.PartMatches", "the PSV0 part is not the one that the module implies");
}
