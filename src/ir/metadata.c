#include "ir/metadata.h"

void metadata_init(Metadata *md, Arena *arena) {
    *md = (Metadata){.arena = arena};
    VEC_RESERVE(arena, md, 64u);
    md_add(md, (MdNode){0});
}

MdId md_add(Metadata *md, MdNode node) {
    VEC_PUSH(md->arena, md, node);
    return md->count - 1;
}

static bool same_node(const MdNode *a, const MdNode *b) {
    if (a->kind != b->kind || a->count != b->count) return false;
    if (a->kind == MD_VALUE) return a->value == b->value;
    if (a->kind == MD_STRING) return str_equal((Str){a->text, a->count}, (Str){b->text, b->count});
    return !a->count || !memcmp(a->operands, b->operands, a->count * sizeof *a->operands);
}

static MdId intern(Metadata *md, MdNode node, uint32_t hash) {
    HashTable *table = &md->interned;
    if (!table->capacity) hash_reserve(md->arena, table, 64);
    HashSlot *slot = hash_first(md->arena, table, hash);
    for (; slot->id; slot = hash_next(table, slot, hash))
        if (same_node(md_node(md, slot->id), &node)) return slot->id;
    if (node.kind == MD_TUPLE) node.operands = COPY_ARRAY(md->arena, MdId, node.operands, node.count);
    return hash_fill(table, slot, hash, md_add(md, node));
}

MdId md_string(Metadata *md, Str text) {
    return intern(md, (MdNode){.kind = MD_STRING, .count = text.size, .text = text.data}, str_hash(text));
}

MdId md_value(Metadata *md, Value value) {
    return intern(md, (MdNode){.kind = MD_VALUE, .value = value}, (uint32_t)(hash_mix(0, value) >> 32));
}

MdId md_tuple(Metadata *md, const MdId *operands, uint32_t count) {
    uint64_t hash = count;
    for (uint32_t i = 0; i < count; i++) hash = hash_mix(hash, operands[i]);
    return intern(md, (MdNode){.kind = MD_TUPLE, .count = count, .operands = (MdId *)operands}, (uint32_t)(hash >> 32));
}

void md_add_named(Metadata *md, Str name, const MdId *operands, uint32_t count) {
    NamedMd named = {name, COPY_ARRAY(md->arena, MdId, operands, count), count};
    VEC_PUSH(md->arena, &md->named, named);
}

const NamedMd *md_find_named(const Metadata *md, Str name) {
    VEC_EACH (const NamedMd, named, &md->named)
        if (str_equal(named->name, name)) return named;
    return NULL;
}

uint32_t md_kind(Metadata *md, Str name) {
    for (uint32_t kind = 0; kind < md->kinds.count; kind++)
        if (str_equal(md->kinds.items[kind], name)) return kind;
    VEC_PUSH(md->arena, &md->kinds, name);
    return md->kinds.count - 1;
}
