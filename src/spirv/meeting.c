#include "spirv/meeting.h"

#include "lower/memory.h"

static void arrive_as_numbers(Translator *t, Meeting *meeting, Val val) {
    if (!meeting->first) {
        meeting->first = ir_new_var(t->b, val.type->scalar);
        for (uint32_t i = 1; i < val.type->scalars; i++) ir_new_var(t->b, val.type->scalar);
    }
    for (uint32_t i = 0; i < val.type->scalars; i++) ir_write(t->b, meeting->first + i, val.at[i]);
}

static void arrive_as_aggregate(Translator *t, Meeting *meeting, Val val) {
    if (!meeting->place) {
        Place variable = place_variable(t->l, meeting->type->data);
        meeting->place = COPY_ARRAY(t->arena, Place, &variable, 1);
    }
    place_store(t->l, meeting->place, val);
}

static void arrive_as_pointer(Translator *t, Meeting *meeting, const Place *place) {
    if (!meeting->place) {
        meeting->place = place;
        meeting->first = ir_new_var(t->b, TY_I32);
    }
    if (!spirv_differ_only_in_offset(meeting->place, place))
        spirv_unsupported(t, "a pointer that is chosen at run time among different variables");
    ir_write(t->b, meeting->first, spirv_pointer_offset(t, place));
}

static void arrive_as_resource(Translator *t, Meeting *meeting, const Item *item) {
    if (!meeting->resource) {
        meeting->resource = item->resource.variable;
        meeting->sampler = item->sampler.variable;
        meeting->first = ir_new_var(t->b, TY_I32);
        ir_new_var(t->b, TY_I32);
    }
    if (meeting->resource != item->resource.variable || meeting->sampler != item->sampler.variable)
        spirv_unsupported(t, "a resource that is chosen at run time other than by an index");
    if (item->resource.index) ir_write(t->b, meeting->first, item->resource.index);
    if (item->sampler.index) ir_write(t->b, meeting->first + 1, item->sampler.index);
}

static ResourceRef meet_resource(Translator *t, ResourceVariable *variable, Var index) {
    return (ResourceRef){variable, variable && variable->binding.count ? ir_read(t->b, index) : 0};
}

void spirv_arrive(Translator *t, Meeting *meeting, const Item *item) {
    spirv_expect_types(t, item->kind != ITEM_TYPE && spirv_same_type(item->type, meeting->type));
    if (item->kind == ITEM_UNDEFINED) return;
    if (item->kind == ITEM_PLACE && !meeting->resource)
        arrive_as_pointer(t, meeting, item->place);
    else if (item->kind == ITEM_RESOURCE && !meeting->place)
        arrive_as_resource(t, meeting, item);
    else if (item->kind != ITEM_DATA)
        spirv_unsupported(t, "a pointer that is chosen at run time among different variables");
    else if (item->val.type->kind <= DATA_MATRIX)
        arrive_as_numbers(t, meeting, item->val);
    else
        arrive_as_aggregate(t, meeting, item->val);
}

Item spirv_meet(Translator *t, const Meeting *meeting) {
    const DataType *type = meeting->type->data;
    if (meeting->resource) {
        ResourceRef resource = meet_resource(t, meeting->resource, meeting->first);
        ResourceRef sampler = meet_resource(t, meeting->sampler, meeting->first + 1);
        return (Item){ITEM_RESOURCE, meeting->type, .resource = resource, .sampler = sampler};
    }
    if (!type && !meeting->place) return (Item){ITEM_UNDEFINED, meeting->type, .place = NULL};
    if (!type) {
        Place *place = COPY_ARRAY(t->arena, Place, meeting->place, 1);
        spirv_set_pointer_offset(place, ir_read(t->b, meeting->first));
        return (Item){ITEM_PLACE, meeting->type, .place = place};
    }
    if (meeting->place) return (Item){ITEM_DATA, meeting->type, .val = place_load(t->l, meeting->place)};
    Value *scalars;
    Val val = val_new(t->l, type, &scalars);
    for (uint32_t i = 0; i < type->scalars; i++) scalars[i] = ir_read(t->b, meeting->first + i);
    return (Item){ITEM_DATA, meeting->type, .val = val};
}
