/* The RDEF part as FXC lists it. */
#include "dxbc/listing.h"

enum { OFFSET_COLUMN = 40 };

static void start_line(Listing *l, uint32_t depth) { buffer_format(&l->out, "//   %*s", (int)(4 * depth), ""); }

static void list_variable(Listing *l, Rdef *rdef, const RdefVariable *variable, uint32_t base);

static void list_struct(Listing *l, Rdef *rdef, const RdefType *type, uint32_t offset) {
    start_line(l, type->depth);
    buffer_format(&l->out, "struct%s%.*s\n", type->name.size ? " " : "", STR_ARG(listing_name(l, type->name)));
    start_line(l, type->depth);
    buffer_text(&l->out, "{\n");
    start_line(l, type->depth + 1);
    buffer_u8(&l->out, '\n');
    for (uint32_t i = 0; i < type->member_count; i++) {
        RdefVariable member = rdef_member(rdef, type, i);
        if (i && member.type.member_count) {
            start_line(l, type->depth + 1);
            buffer_u8(&l->out, '\n');
        }
        list_variable(l, rdef, &member, offset);
    }
    buffer_text(&l->out, "//\n");
}

static void list_default_value(Listing *l, Bytes value) {
    for (size_t at = 0; at + 4 <= value.size; at += 4) {
        if (at % 16 == 0) buffer_text(&l->out, at ? "\n//        " : "\n//      = ");
        buffer_format(&l->out, "0x%08x ", load_u32(value.data + at));
    }
}

static void list_variable(Listing *l, Rdef *rdef, const RdefVariable *variable, uint32_t base) {
    const RdefType *type = &variable->type;
    if (type->member_count) list_struct(l, rdef, type, base + variable->offset);
    uint32_t line_start = l->out.count;
    start_line(l, type->depth);
    if (type->shape == SHAPE_ROW_MAJOR) buffer_text(&l->out, "row_major ");
    if (type->shape > SHAPE_STRUCT) buffer_text(&l->out, "interface ");
    buffer_str(&l->out, type->member_count ? STR("}") : listing_name(l, type->name));
    buffer_format(&l->out, " %.*s", STR_ARG(listing_name(l, variable->name)));
    if (type->length > (type->member_count ? !type->depth : type->depth > 0))
        buffer_format(&l->out, "[%u]", type->length);
    int padding = OFFSET_COLUMN - 1 - (int)(l->out.count - line_start);
    buffer_format(&l->out, ";%*s// Offset: %4u", MAX(padding, 0), "", base + variable->offset);
    if (!type->depth) buffer_format(&l->out, " Size: %5u%s", variable->size, variable->is_used ? "" : " [unused]");
    list_default_value(l, variable->default_value);
    buffer_u8(&l->out, '\n');
}

static void list_buffer(Listing *l, Rdef *rdef, const RdefBuffer *buffer) {
    Str kind = listing_pick("cbuffer,tbuffer,interfaces,Resource bind info for", buffer->kind);
    buffer_format(&l->out, "// %.*s %.*s\n// {\n//\n", STR_ARG(kind), STR_ARG(listing_name(l, buffer->name)));
    for (uint32_t i = 0; i < buffer->variable_count; i++) {
        RdefVariable variable = rdef_variable(rdef, buffer, i);
        if (i && variable.type.member_count) buffer_text(&l->out, "//   \n");
        list_variable(l, rdef, &variable, 0);
    }
    buffer_text(&l->out, "//\n// }\n//\n");
}

static void list_column(Listing *l, int width, Str text) { buffer_format(&l->out, " %*.*s", width, STR_ARG(text)); }

static void list_format_and_dimension(Listing *l, const RdefBinding *binding) {
    enum { TEXTURE_2D_MS = 6, TEXTURE_2D_MS_ARRAY };
    Arena *arena = &l->job->arena;
    Str format = listing_pick("NA,NA,,NA,,struct,struct,byte,byte,struct,struct,struct", binding->kind);
    Str dimension = listing_pick("NA,NA,,NA,,r/o,r/w,r/o,r/w,append,consume,r/w+cnt", binding->kind);
    if (!format.size) {
        format = listing_pick(RETURN_TYPE_NAMES, binding->return_type);
        if (binding->components > 1) format = str_format(arena, "%.*s%u", STR_ARG(format), binding->components);
        dimension = listing_pick("NA,buf,1d,1darray,2d,2darray,2dMS,2darrayMS,3d,cube,cubearray", binding->dimension);
        if ((binding->dimension == TEXTURE_2D_MS || binding->dimension == TEXTURE_2D_MS_ARRAY) && binding->sample_count)
            dimension = str_format(arena, "%.*s%u", STR_ARG(dimension), binding->sample_count);
    }
    list_column(l, 7, format);
    list_column(l, 11, dimension);
}

static void list_binding(Listing *l, const RdefBinding *binding, bool has_ranges) {
    Arena *arena = &l->job->arena;
    const char *file = dxbc_register_files[binding->file].name;
    buffer_format(&l->out, "// %-30.*s", STR_ARG(listing_name(l, binding->name)));
    Str kind = listing_pick("cbuffer,tbuffer,texture,sampler,UAV,texture,UAV,texture,UAV,UAV,UAV,UAV", binding->kind);
    list_column(l, 10, binding->kind == INPUT_SAMPLER && binding->compares ? STR("sampler_c") : kind);
    list_format_and_dimension(l, binding);
    if (has_ranges)
        list_column(l, 7, str_format(arena, "%c%s%u", file[0] - 'a' + 'A', file[1] ? "B" : "", binding->id));
    Str place = str_format(arena, "%s%u", file, binding->first_register);
    list_column(l, 14, binding->space ? str_format(arena, "%s,space%u", place.data, binding->space) : place);
    if (binding->count)
        buffer_format(&l->out, " %6u \n", binding->count);
    else
        buffer_text(&l->out, " unbounded \n");
}

static void list_bindings(Listing *l, const Rdef *rdef) {
    bool has_ranges = rdef->model >= 0x51;
    buffer_format(&l->out,
                  "//\n// Resource Bindings:\n//\n"
                  "// Name                                 Type  Format         Dim%s      HLSL Bind  Count\n"
                  "// ------------------------------ ---------- ------- -----------%s -------------- ------\n",
                  has_ranges ? "      ID" : "", has_ranges ? " -------" : "");
    for (uint32_t i = 0; i < rdef->binding_count; i++) {
        RdefBinding binding = rdef_binding(rdef, i);
        list_binding(l, &binding, has_ranges);
    }
    buffer_text(&l->out, "//\n");
}

void list_resources(Listing *l, Rdef *rdef) {
    if (rdef->buffer_count) buffer_text(&l->out, "//\n// Buffer Definitions: \n//\n");
    for (uint32_t i = 0; i < rdef->buffer_count; i++) {
        RdefBuffer buffer = rdef_buffer(rdef, i);
        list_buffer(l, rdef, &buffer);
    }
    if (rdef->binding_count) list_bindings(l, rdef);
    if (rdef->part) buffer_text(&l->out, "//\n");
}
