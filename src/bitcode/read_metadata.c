/* Metadata blocks, of the module and of its functions, and what is attached to instructions. */
#include "bitcode/reader.h"
#include "ir/debug_info.h"

enum { MAX_KINDS = 1024, MAX_ATTACHMENTS = 64 }; /* both are searched in order */

static bool is_node(const Module *m, MdId id) { return md_node(&m->metadata, id)->kind >= MD_TUPLE; }

MdId metadata_at(const Reader *r, const Record *record, uint64_t number) {
    if (number < r->module_metadata) return (MdId)number + 1;
    if (number - r->module_metadata >= r->m->metadata.count - r->first_local_metadata)
        refuse(record, "an instruction names metadata that is not defined");
    return r->first_local_metadata + (MdId)(number - r->module_metadata);
}

MdId node_at(const Reader *r, const Record *record, uint64_t number) {
    MdId id = metadata_at(r, record, number);
    if (!is_node(r->m, id)) refuse(record, "a string or value stands where a metadata node must");
    return id;
}

/* References may point forwards, so check_module_metadata checks them. `bias` is 1 where there can be no null. */
static MdId take_reference(Record *record, unsigned bias) {
    return take_below(record, UINT32_MAX, "a reference to metadata") + bias;
}

static MdId *take_references(Reader *r, Record *record, unsigned bias) {
    MdId *references = NEW_UNINITIALISED(r->m->arena, MdId, fields_left(record));
    for (MdId *next = references; fields_left(record);) *next++ = take_reference(record, bias);
    return references;
}

static MdNode take_value(Reader *r, Record *record) {
    TypeId type = take_value_type(r, record);
    Value value = value_at(r, record, take(record), type);
    if (ir_type_of(r->m, value) != type) refuse(record, "a value in metadata does not have the type stated for it");
    return (MdNode){.kind = MD_VALUE, .value = value};
}

static MdNode take_debug_node(Reader *r, Record *record) {
    const DebugLayout *layout = debug_layout(record->code);
    if (!layout) refuse(record, "DXIL has no metadata of the kind with code %u", record->code);
    MdNode node = {.kind = MD_DEBUG, .distinct = take(record) != 0, .debug_code = (uint8_t)record->code};
    node.count = fields_left(record);
    if (record->code != DEBUG_EXPRESSION && node.count != strlen(layout->letters))
        refuse(record, "a %s has the wrong number of fields", layout->name);
    node.fields = NEW_UNINITIALISED(r->m->arena, uint64_t, node.count);
    for (uint32_t i = 0; i < node.count; i++) {
        bool never_null = record->code == DEBUG_LOCATION && i == DEBUG_LOCATION_SCOPE;
        node.fields[i] = debug_field_is_reference(&node, i) ? take_reference(record, never_null) : take(record);
    }
    return node;
}

static MdNode take_node(Reader *r, Record *record) {
    MdNode node = {.count = fields_left(record)};
    switch (record->code) {
    case METADATA_VALUE: return take_value(r, record);
    case METADATA_STRING:
        node.kind = MD_STRING;
        node.text = take_all_text(record).data;
        return node;
    case METADATA_TUPLE:
    case METADATA_DISTINCT_TUPLE:
        node.kind = MD_TUPLE;
        node.distinct = record->code == METADATA_DISTINCT_TUPLE;
        node.operands = take_references(r, record, 0);
        return node;
    default: return take_debug_node(r, record);
    }
}

static void read_named(Reader *r, BitBlock *block, Record *record) {
    NamedMd named = {.name = take_all_text(record)};
    if (!bits_next_record(block, record) || record->code != METADATA_NAMED)
        refuse(record, "a metadata name is not followed by its nodes");
    if (str_map_get(&r->metadata_names, named.name)) refuse(record, "two lists of metadata have the same name");
    str_map_set(r->m->arena, &r->metadata_names, named.name, 1);
    named.count = fields_left(record);
    named.operands = take_references(r, record, 1);
    VEC_PUSH(r->m->arena, &r->m->metadata.named, named);
}

static void read_kind(Reader *r, Record *record) {
    uint64_t number = take(record);
    if (!fields_left(record)) refuse(record, "a kind of metadata has no name");
    if (int_map_get(&r->kinds, number)) refuse(record, "two kinds of metadata have the same number");
    if (r->kinds.count == MAX_KINDS) refuse(record, "the module is past the limit of %d kinds of metadata", MAX_KINDS);
    int_map_set(r->m->arena, &r->kinds, number, md_kind(&r->m->metadata, take_all_text(record)) + 1);
}

void read_metadata(Reader *r, BitBlock *block) {
    for (Record record; bits_next_record(block, &record);) {
        if (r->function && record.code != METADATA_VALUE) refuse(&record, "a function's own metadata must be values");
        if (record.code == METADATA_NAME)
            read_named(r, block, &record);
        else if (record.code == METADATA_KIND)
            read_kind(r, &record);
        else
            md_add(&r->m->metadata, take_node(r, &record));
    }
}

static bool references_are_defined(const Metadata *md, const MdNode *node) {
    for (uint32_t i = 0; node->kind == MD_TUPLE && i < node->count; i++)
        if (node->operands[i] >= md->count) return false;
    for (uint32_t i = 0; node->kind == MD_DEBUG && i < node->count; i++)
        if (debug_field_is_reference(node, i) && node->fields[i] >= md->count) return false;
    return true;
}

/* LLVM's reader takes whatever is defined later for a node. */
static bool names_are_earlier_strings(const Metadata *md, MdId id) {
    const MdNode *node = md_node(md, id);
    for (uint32_t i = 0; node->kind == MD_DEBUG && node->debug_code != DEBUG_EXPRESSION && i < node->count; i++) {
        bool is_string = strchr("sS", debug_layout(node->debug_code)->letters[i]);
        MdId name = is_string ? (MdId)node->fields[i] : 0;
        if (name && (name > id || md_node(md, name)->kind != MD_STRING)) return false;
    }
    return true;
}

void check_module_metadata(Reader *r, const Record *place) {
    const Metadata *md = &r->m->metadata;
    r->module_metadata = md->count - 1;
    r->first_local_metadata = md->count;
    for (MdId id = 1; id < md->count; id++) {
        if (!references_are_defined(md, md_node(md, id))) refuse(place, "metadata names a node that is not defined");
        if (!names_are_earlier_strings(md, id)) refuse(place, "a name in the debug information is no earlier string");
    }
    VEC_EACH (const NamedMd, named, &md->named)
        for (uint32_t i = 0; i < named->count; i++)
            if (named->operands[i] >= md->count || !is_node(r->m, named->operands[i]))
                refuse(place, "named metadata lists something that is not a node");
}

/* A later attachment of the same kind replaces the earlier one. */
static void take_attachment(Reader *r, Record *record, Value v) {
    uint32_t kind = int_map_get(&r->kinds, take(record));
    if (!kind--) refuse(record, "an attachment's kind is not defined");
    MdId node = node_at(r, record, take(record));
    Extra *extra = ir_edit_extra(r->m, v);
    VEC_EACH (Attachment, attachment, &extra->attachments) {
        if (attachment->kind != kind) continue;
        attachment->node = node;
        return;
    }
    if (extra->attachments.count == MAX_ATTACHMENTS)
        refuse(record, "an instruction is past the limit of %d attachments", MAX_ATTACHMENTS);
    ir_attach(r->m, v, kind, node);
}

void read_attachments(Reader *r, BitBlock *block) {
    for (Record record; bits_next_record(block, &record);) {
        if (record.code != METADATA_ATTACHMENT) continue;
        Value v = r->function->symbol.value;
        if (fields_left(&record) % 2)
            v = r->instructions.items[take_below(&record, r->instructions.count, "an instruction's number")];
        while (fields_left(&record)) take_attachment(r, &record, v);
    }
}
