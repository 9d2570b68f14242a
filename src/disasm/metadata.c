/* A node's number in the listing is its MdId. */
#include "disasm/printer.h"
#include "ir/debug_info.h"

static void print_string(Printer *p, const MdNode *node) { print_quoted(p, (Str){node->text, node->count}); }

void print_metadata_operand(Printer *p, MdId id) {
    const MdNode *node = md_node(&p->m->metadata, id);
    switch (node->kind) {
    case MD_NULL: print(p, "null"); break;
    case MD_STRING:
        print(p, "!");
        print_string(p, node);
        break;
    case MD_VALUE: print(p, "%O", node->value); break;
    default: print(p, "!%u", id);
    }
}

void print_attachments(Printer *p, Value v, const char *separator) {
    const Extra *extra = ir_extra(p->m, v);
    if (extra->location.scope) {
        print(p, "%s !dbg !DILocation(line: %u, column: %u, scope: %M", separator, extra->location.line,
              extra->location.column, extra->location.scope);
        print(p, extra->location.inlined_at ? ", inlinedAt: %M)" : ")", extra->location.inlined_at);
    }
    VEC_EACH (const Attachment, attachment, &extra->attachments) {
        print(p, "%s ", separator);
        print_identifier(p, "!", p->m->metadata.kinds.items[attachment->kind]);
        print(p, " %M", attachment->node);
    }
}

static void print_list(Printer *p, const MdId *operands, uint32_t count) {
    print(p, "!{");
    for (uint32_t i = 0; i < count; i++) print(p, i ? ", %M" : "%M", operands[i]);
    print(p, "}");
}

/* The assembler also takes a number, which serves for the tags that HLSL seldom has. */
static void print_tag(Printer *p, uint64_t tag) {
    static const struct {
        uint16_t tag;
        char name[18];
    } tags[] = {
        {0x01, "array_type"},     {0x02, "class_type"},     {0x04, "enumeration_type"}, {0x0D, "member"},
        {0x13, "structure_type"}, {0x16, "typedef"},        {0x1C, "inheritance"},      {0x24, "base_type"},
        {0x26, "const_type"},     {0x100, "auto_variable"}, {0x101, "arg_variable"},
    };
    for (size_t i = 0; i < COUNT(tags); i++) {
        if (tags[i].tag != tag) continue;
        print(p, "DW_TAG_%s", tags[i].name);
        return;
    }
    buffer_decimal(p->out, tag);
}

static void print_text_field(Printer *p, MdId id) {
    const MdNode *node = md_node(&p->m->metadata, id);
    if (node->kind == MD_STRING)
        print_string(p, node);
    else
        print(p, id ? "%M" : "\"\"", id);
}

static void print_field(Printer *p, char letter, uint64_t field) {
    switch (letter) {
    case 'i': print_signed(p, (int64_t)field); break;
    case 'z': print_signed(p, (int64_t)(field & 1 ? ~(field >> 1) : field >> 1)); break;
    case 'b': print(p, field ? "true" : "false"); break;
    case 't': print_tag(p, field); break;
    case 'm': print(p, "%M", (MdId)field); break;
    case 's': print_text_field(p, (MdId)field); break;
    default: buffer_decimal(p->out, field);
    }
}

static void print_named_fields(Printer *p, const MdNode *node, const DebugLayout *layout) {
    const char *name = layout->fields, *separator = "";
    for (uint32_t i = 0; i < node->count; i++, name += strcspn(name, " ") + 1) {
        char letter = layout->letters[i];
        bool required = letter < 'a';
        if (!node->fields[i] && !required) continue;
        print(p, "%s", separator);
        buffer_append(p->out, name, strcspn(name, " "));
        print(p, ": ");
        print_field(p, (char)(required ? letter - 'A' + 'a' : letter), node->fields[i]);
        separator = ", ";
    }
}

static void print_debug_node(Printer *p, const MdNode *node) {
    const DebugLayout *layout = debug_layout(node->debug_code);
    print(p, "!%s(", layout->name);
    if (node->debug_code != DEBUG_EXPRESSION) print_named_fields(p, node, layout);
    for (uint32_t i = 0; node->debug_code == DEBUG_EXPRESSION && i < node->count; i++) {
        print(p, i ? ", " : "");
        buffer_decimal(p->out, node->fields[i]);
    }
    print(p, ")");
}

void print_module_metadata(Printer *p) {
    const Metadata *md = &p->m->metadata;
    if (md->named.count) print(p, "\n");
    VEC_EACH (const NamedMd, named, &md->named) {
        print_identifier(p, "!", named->name);
        print(p, " = ");
        print_list(p, named->operands, named->count);
        print(p, "\n");
    }
    if (md->count > 1) print(p, "\n");
    for (MdId id = 1; id < md->count; id++) {
        const MdNode *node = md_node(md, id);
        if (node->kind != MD_TUPLE && node->kind != MD_DEBUG) continue;
        print(p, node->distinct ? "%M = distinct " : "%M = ", id);
        if (node->kind == MD_TUPLE)
            print_list(p, node->operands, node->count);
        else
            print_debug_node(p, node);
        print(p, "\n");
    }
}
