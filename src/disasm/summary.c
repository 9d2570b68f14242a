/* The comments above a container's listing: what it is, what it needs, its signatures and its bindings. */
#include "disasm/printer.h"
#include "shader/containers.h"

enum { MAX_COLUMNS = 8, WIDEST_PADDING = 48 }; /* one long name must not widen every row */

/* Cells in reading order, the heading first. */
typedef struct {
    Arena *arena;
    uint32_t columns;
    VEC(Str) cells;
} Table;

static void add_text(Table *table, Str text) {
    Buffer escaped = {.arena = table->arena};
    print_escaped(&escaped, text.size ? text : STR("-"));
    VEC_PUSH(table->arena, &table->cells, buffer_to_str(&escaped));
}

#define ADD_CELL(table, ...) add_text(table, str_format((table)->arena, __VA_ARGS__))

/* `heading` names the columns, each followed by a space. */
static Table start_table(Arena *arena, const char *heading) {
    Table table = {.arena = arena};
    for (; *heading; heading += strcspn(heading, " ") + 1, table.columns++)
        add_text(&table, (Str){heading, (uint32_t)strcspn(heading, " ")});
    return table;
}

static void print_table(Buffer *out, const char *title, const Table *table) {
    if (table->cells.count == table->columns) return;
    uint32_t widths[MAX_COLUMNS] = {0};
    for (uint32_t i = 0; i < table->cells.count; i++)
        widths[i % table->columns] = MAX(widths[i % table->columns], MIN(table->cells.items[i].size, WIDEST_PADDING));
    buffer_format(out, ";\n; %s\n", title);
    for (uint32_t i = 0; i < table->cells.count; i++) {
        uint32_t column = i % table->columns;
        bool last = column + 1 == table->columns;
        buffer_format(out, "%s  %-*s%s", column ? "" : "; ", last ? 0 : (int)widths[column], table->cells.items[i].data,
                      last ? "\n" : "");
    }
}

static void add_columns(Table *table, unsigned mask) {
    char letters[4];
    uint32_t count = 0;
    for (unsigned column = 0; column < 4; column++)
        if (mask >> column & 1) letters[count++] = "xyzw"[column];
    add_text(table, (Str){letters, count});
}

static void add_range(Table *table, const char *prefix, uint32_t first, uint32_t count) {
    if (count == UNBOUNDED)
        ADD_CELL(table, "%s%u..", prefix, first);
    else if (count > 1)
        ADD_CELL(table, "%s%u..%u", prefix, first, first + count - 1);
    else
        ADD_CELL(table, "%s%u", prefix, first);
}

static void add_element(Table *table, uint32_t id, const SigElement *element) {
    unsigned first_column = sig_is_placed(element) ? element->start_col & 3 : 0;
    ADD_CELL(table, "%u", id);
    add_text(table, element->name);
    add_range(table, "", element->index, element->rows);
    if (sig_is_placed(element))
        add_range(table, element->stream ? str_format(table->arena, "stream %u, ", element->stream).data : "",
                  (uint32_t)element->start_row, element->rows);
    else
        add_text(table, STR(""));
    add_columns(table, (unsigned)low_bits(MIN(element->cols, 4)) << first_column);
    add_columns(table, (unsigned)element->usage_mask << first_column);
    add_text(table, str_from(component_name(element->type)));
    add_text(table, str_from(interpolation_name(element->interpolation)));
}

static void print_signatures(Buffer *out, const Entry *entry) {
    static const char titles[SIG_KIND_COUNT][16] = {"Inputs", "Outputs", "Patch constants"};
    for (int kind = 0; kind < SIG_KIND_COUNT; kind++) {
        const Signature *signature = &entry->signatures[kind];
        Table table = start_table(out->arena, "id semantic index row columns used type interpolation ");
        for (uint32_t id = 0; id < signature->count; id++) add_element(&table, id, &signature->items[id]);
        print_table(out, kind == SIG_PATCH && entry->stage == STAGE_MESH ? "Primitive outputs" : titles[kind], &table);
    }
}

static void print_entry(Buffer *out, const Entry *entry) {
    buffer_text(out, ";\n; Entry point ");
    print_escaped(out, entry->name);
    buffer_format(out, ": %s", stage_name(entry->stage));
    if (entry->threads[0])
        buffer_format(out, ", %u x %u x %u threads", entry->threads[0], entry->threads[1], entry->threads[2]);
    buffer_text(out, "\n");
    print_signatures(out, entry);
}

static void add_contents(Table *table, const ResourceShape *shape) {
    if (resource_is_typed(shape->kind))
        ADD_CELL(table, "%u x %s", shape->component_count, component_name(shape->component_type));
    else if (shape->kind == RESOURCE_STRUCTURED_BUFFER)
        ADD_CELL(table, "stride %u%s", shape->size, shape->has_counter ? ", counter" : "");
    else if (shape->kind == RESOURCE_CBUFFER)
        ADD_CELL(table, "%u bytes", shape->size);
    else
        add_text(table,
                 shape->kind == RESOURCE_SAMPLER && shape->variant == SAMPLER_COMPARISON ? STR("comparison") : STR(""));
}

static void print_bindings(Buffer *out, const Shader *shader) {
    Table table = start_table(out->arena, "register space id name kind contents ");
    for (uint32_t resource_class = 0; resource_class < RESOURCE_CLASS_COUNT; resource_class++) {
        for (uint32_t i = 0; i < shader->resources[resource_class].count; i++) {
            const Resource *resource = shader->resources[resource_class].items[i];
            add_range(&table, (const char[]){register_letter(resource_class), 0}, resource->first_register,
                      resource->count);
            ADD_CELL(&table, "%u", resource->space);
            ADD_CELL(&table, "%u", resource->id);
            add_text(&table, resource->name);
            add_text(&table, str_from(resource_kind_name(resource->shape.kind)));
            add_contents(&table, &resource->shape);
        }
    }
    print_table(out, "Bindings", &table);
}

typedef struct {
    Buffer *out;
    Module *m;
} Declarations;

static void print_declarations(Job *job, void *data) {
    (void)job;
    Declarations *declarations = data;
    const Shader *shader = shader_read(declarations->m);
    for (uint32_t i = 0; i < shader->entries.count; i++) print_entry(declarations->out, shader->entries.items[i]);
    print_bindings(declarations->out, shader);
}

/* A listing is most wanted when a module is wrong, so metadata that cannot be read costs only the tables. */
static void try_declarations(Buffer *out, Module *m) {
    Job *job = m->job;
    uint32_t diagnostics = job->diagnostics.count, errors = job->error_count;
    JobStatus before = job->status, status = job_run(job, print_declarations, &(Declarations){out, m});
    if (status == JOB_NO_MEMORY) job_abandon(job, status);
    if (job->diagnostics.count > diagnostics) {
        buffer_text(out, ";\n; The declarations cannot be listed: ");
        print_escaped(out, str_from(job->diagnostics.items[diagnostics].message));
        buffer_text(out, "\n");
    }
    job->diagnostics.count = diagnostics;
    job->error_count = errors;
    job->status = before;
}

static void print_features(Buffer *out, const Part *part) {
    uint64_t features = part && part->data.size >= 8 ? load_u64(part->data.data) : 0;
    if (!features) return;
    buffer_text(out, "; Requires:");
    for (; features; features &= features - 1) {
        const char *name = feature_name(lowest_bit(features));
        if (name)
            buffer_format(out, " %s", name);
        else
            buffer_format(out, " bit_%u", lowest_bit(features));
    }
    buffer_text(out, "\n");
}

static void print_overview(Buffer *out, const Container *container, const Program *program) {
    buffer_format(out, "; Stage: %s, shader model %u.%u, DXIL %u.%u\n; Parts:", stage_name(program->stage),
                  program->model >> 4, program->model & 15, program->dxil_version >> 8, program->dxil_version & 0xFF);
    for (uint32_t i = 0; i < container->count; i++) {
        PartName name = part_name(container->parts[i].tag);
        buffer_format(out, " %s", name.text);
    }
    buffer_text(out, "\n");
    print_features(out, container_find(container, PART_SFI0));
}

Str disasm_container(Job *job, const Container *container) {
    const Part *part = container_find(container, PART_DXIL);
    if (!part) job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the container has no DXIL part");
    Program program = program_read(job, container, part);
    Module *m = module_from_part(job, container, part);
    Buffer out = {.arena = &job->arena};
    print_overview(&out, container, &program);
    try_declarations(&out, m);
    buffer_text(&out, "\n");
    disasm_module(&out, m);
    return buffer_to_str(&out);
}
