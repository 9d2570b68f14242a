#include "shader/runtime_tables.h"

enum { FORMAT_VERSION = 0x10, HEADER_SIZE = 8 };

RuntimeTables *tables_new(Arena *arena, bool share_records) {
    RuntimeTables *tables = NEW(arena, RuntimeTables);
    tables->arena = arena;
    tables->share_records = share_records;
    for (int kind = 0; kind < SECTION_COUNT; kind++) tables->sections[kind].data.arena = arena;
    tables_string(tables, STR(""));
    return tables;
}

/* `item` must last, since the map keeps it. */
static uint32_t add_item(RuntimeTables *tables, SectionKind kind, Str item, bool share) {
    Buffer *data = &tables->sections[kind].data;
    uint32_t known = share ? str_map_get(&tables->sections[kind].offsets, item) : 0, offset = data->count;
    if (known) return known - 1;
    if (share) str_map_set(tables->arena, &tables->sections[kind].offsets, item, offset + 1);
    buffer_str(data, item);
    if (kind == SECTION_STRINGS) buffer_u8(data, 0);
    return offset;
}

uint32_t tables_string(RuntimeTables *tables, Str text) { return add_item(tables, SECTION_STRINGS, text, true); }

uint32_t tables_bytes(RuntimeTables *tables, Bytes bytes) {
    return add_item(tables, SECTION_BYTES, (Str){(const char *)bytes.data, (uint32_t)bytes.size}, true);
}

static Str encode_words(Arena *arena, const uint32_t *words, uint32_t count, bool with_count) {
    Buffer item = {.arena = arena};
    if (with_count) buffer_u32(&item, count);
    for (uint32_t i = 0; i < count; i++) buffer_u32(&item, words[i]);
    return buffer_to_str(&item);
}

uint32_t tables_array(RuntimeTables *tables, const uint32_t *words, uint32_t count) {
    return add_item(tables, SECTION_ARRAYS, encode_words(tables->arena, words, count, true), true) / 4;
}

uint32_t tables_record(RuntimeTables *tables, SectionKind table, const uint32_t *words, uint32_t count) {
    Str record = encode_words(tables->arena, words, count, false);
    tables->sections[table].stride = record.size;
    return add_item(tables, table, record, tables->share_records) / record.size;
}

Bytes tables_write(const RuntimeTables *tables) {
    static const uint8_t order[] = {
        SECTION_STRINGS,         SECTION_RESOURCES,  SECTION_FUNCTIONS, SECTION_ARRAYS,
        SECTION_BYTES,           SECTION_SUBOBJECTS, SECTION_NODE_IDS,  SECTION_NODE_ATTRIBUTES,
        SECTION_PORT_ATTRIBUTES, SECTION_PORTS,      SECTION_NODES};
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT(order); i++) count += tables->sections[order[i]].data.count != 0;
    Buffer out = {.arena = tables->arena};
    buffer_u32(&out, FORMAT_VERSION);
    buffer_u32(&out, count);
    buffer_zeros(&out, (size_t)count * 4);
    for (size_t i = 0, written = 0; i < COUNT(order); i++) {
        const Buffer *data = &tables->sections[order[i]].data;
        uint32_t stride = tables->sections[order[i]].stride;
        if (!data->count) continue;
        store_u32(out.items + HEADER_SIZE + 4 * written++, out.count);
        buffer_u32(&out, order[i]);
        buffer_u32(&out, (uint32_t)align_up(data->count, 4) + (stride ? HEADER_SIZE : 0));
        if (stride) buffer_u32(&out, data->count / stride);
        if (stride) buffer_u32(&out, stride);
        buffer_append(&out, data->items, data->count);
        buffer_align(&out, 4);
    }
    return buffer_bytes(&out);
}

bool tables_read(Bytes part, Bytes sections[SECTION_COUNT]) {
    memset(sections, 0, SECTION_COUNT * sizeof *sections);
    if (part.size < HEADER_SIZE || load_u32(part.data + 4) > (part.size - HEADER_SIZE) / 4) return false;
    for (size_t i = 0; i < load_u32(part.data + 4); i++) {
        uint32_t offset = load_u32(part.data + HEADER_SIZE + 4 * i);
        if (offset > part.size - HEADER_SIZE) return false;
        uint32_t kind = load_u32(part.data + offset), size = load_u32(part.data + offset + 4);
        if (size > part.size - HEADER_SIZE - offset) return false;
        if (kind < SECTION_COUNT) sections[kind] = (Bytes){part.data + offset + HEADER_SIZE, size};
    }
    return true;
}
