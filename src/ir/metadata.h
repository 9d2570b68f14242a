/* LLVM 3.7's metadata. */
#ifndef DXILC_IR_METADATA_H
#define DXILC_IR_METADATA_H

#include "ir/inst.h"

typedef uint32_t MdId; /* an index into Metadata.items; 0 is `null` */

typedef enum { MD_NULL, MD_STRING, MD_VALUE, MD_TUPLE, MD_DEBUG } MdKind;

typedef struct {
    uint8_t kind;
    bool distinct;
    uint8_t debug_code; /* the bitcode record of a debug node, such as DILocation */
    uint32_t count;     /* bytes of a string, operands of a tuple, or fields of a debug node */
    union {
        const char *text;
        Value value;
        MdId *operands;
        uint64_t *fields; /* see ir/debug_info.h */
    };
} MdNode;

typedef struct {
    Str name;
    MdId *operands;
    uint32_t count;
} NamedMd;

typedef struct {
    Arena *arena;
    MdNode *items;
    uint32_t count, capacity;
    VEC(NamedMd) named;
    VEC(Str) kinds; /* the names of attachment kinds */
    HashTable interned;
} Metadata;

void metadata_init(Metadata *md, Arena *arena);

static inline const MdNode *md_node(const Metadata *md, MdId id) { return &md->items[id]; }

/* Equal nodes made by these three have equal ids. Text is not copied; operands are. */
MdId md_string(Metadata *md, Str text);
MdId md_value(Metadata *md, Value value);
MdId md_tuple(Metadata *md, const MdId *operands, uint32_t count);

MdId md_add(Metadata *md, MdNode node); /* as it is, for a reader or a distinct node */

void md_add_named(Metadata *md, Str name, const MdId *operands, uint32_t count);
const NamedMd *md_find_named(const Metadata *md, Str name); /* NULL if there is none */

/* The number of an attachment kind such as "dx.precise", which is added if it is new. */
uint32_t md_kind(Metadata *md, Str name);

#endif
