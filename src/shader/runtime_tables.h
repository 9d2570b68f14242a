/* The format of RDAT: a directory of sections, which are strings, arrays of words, raw bytes or tables of records. */
#ifndef DXILC_SHADER_RUNTIME_TABLES_H
#define DXILC_SHADER_RUNTIME_TABLES_H

#include "base/buffer.h"
#include "base/map.h"

typedef enum {
    SECTION_STRINGS = 1,
    SECTION_ARRAYS,
    SECTION_RESOURCES,
    SECTION_FUNCTIONS,
    SECTION_BYTES,
    SECTION_SUBOBJECTS,
    SECTION_NODE_IDS,
    SECTION_PORT_ATTRIBUTES,
    SECTION_NODE_ATTRIBUTES,
    SECTION_PORTS,
    SECTION_NODES,
    SECTION_COUNT,
} SectionKind;

enum { SUBOBJECT_WORDS = 6 };
#define NO_REFERENCE UINT32_MAX

typedef struct {
    Arena *arena;
    bool share_records; /* equal records become one, as equal strings, arrays and bytes always do */
    struct {
        Buffer data;
        StrMap offsets; /* 1 + the offset of each item */
        uint32_t stride;
    } sections[SECTION_COUNT];
} RuntimeTables;

RuntimeTables *tables_new(Arena *arena, bool share_records);

/* Each returns the reference by which a record names the item. */
uint32_t tables_string(RuntimeTables *tables, Str text);
uint32_t tables_bytes(RuntimeTables *tables, Bytes bytes);
uint32_t tables_array(RuntimeTables *tables, const uint32_t *words, uint32_t count);
uint32_t tables_record(RuntimeTables *tables, SectionKind table, const uint32_t *words, uint32_t count);

Bytes tables_write(const RuntimeTables *tables);

/* The contents of each section of a part, by kind; none for one that it lacks. Returns false if it is damaged. */
bool tables_read(Bytes part, Bytes sections[SECTION_COUNT]);

#endif
