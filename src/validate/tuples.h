/* Looking into metadata whose shape is in doubt. */
#ifndef DXILC_VALIDATE_TUPLES_H
#define DXILC_VALIDATE_TUPLES_H

#include "ir/module.h"

static inline MdKind md_kind_of(const Module *m, MdId id) { return md_node(&m->metadata, id)->kind; }

/* 0 for anything but a tuple. */
static inline uint32_t tuple_size(const Module *m, MdId id) {
    return md_kind_of(m, id) == MD_TUPLE ? md_node(&m->metadata, id)->count : 0;
}

/* Null past the end. */
static inline MdId tuple_item(const Module *m, MdId id, uint32_t i) {
    return i < tuple_size(m, id) ? md_node(&m->metadata, id)->operands[i] : 0;
}

/* An instruction that is OP_NONE for anything but a value. */
static inline const Inst *md_as_value(const Module *m, MdId id) {
    return ir_inst(m, md_kind_of(m, id) == MD_VALUE ? md_node(&m->metadata, id)->value : 0);
}

static inline bool md_is_integer(const Module *m, MdId id) {
    const Inst *value = md_as_value(m, id);
    return value->op == OP_CONST && ir_type(m, value->type)->kind == KIND_INT;
}

/* UINT64_MAX for anything but an integer. */
static inline uint64_t md_as_integer(const Module *m, MdId id) {
    return md_is_integer(m, id) ? md_as_value(m, id)->bits : UINT64_MAX;
}

/* Empty for anything but a string. */
static inline Str md_as_text(const Module *m, MdId id) {
    const MdNode *node = md_node(&m->metadata, id);
    return node->kind == MD_STRING ? (Str){node->text, node->count} : STR("");
}

#endif
