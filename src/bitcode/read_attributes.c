/* Groups of attributes, one for a function, result or parameter, and the lists that are made of them. */
#include "bitcode/reader.h"

/* A list repeats its groups' attributes, so without a limit memory could grow as the square of the input. */
enum { MAX_LISTED_ATTRIBUTES = 1 << 20 };

static Str take_terminated_text(Record *record) {
    uint32_t size = 0;
    while (size < fields_left(record) && record->next[size]) size++;
    Str text = take_text(record, size);
    take(record);
    return text;
}

static Attribute take_attribute(Record *record, uint32_t slot) {
    Attribute attribute = {.slot = slot};
    uint64_t form = take(record);
    if (form == FORM_KEY || form == FORM_KEY_AND_TEXT) {
        attribute.key = take_terminated_text(record);
        if (form == FORM_KEY_AND_TEXT) attribute.text = take_terminated_text(record);
        return attribute;
    }
    uint64_t kind = take(record);
    if (form > FORM_NUMBER || !kind || kind > ATTRIBUTE_ARG_MEM_ONLY) refuse(record, "an attribute is not known");
    attribute.kind = (uint32_t)kind;
    if (form == FORM_NUMBER) attribute.number = take(record);
    return attribute;
}

void read_attribute_groups(Reader *r, BitBlock *block) {
    Arena *arena = r->m->arena;
    for (Record record; bits_next_record(block, &record);) {
        if (record.code != ATTRIBUTE_GROUP_RECORD) continue;
        uint64_t number = take(&record);
        uint32_t slot = (uint32_t)take(&record);
        VEC(Attribute) group = {0};
        while (fields_left(&record)) VEC_PUSH(arena, &group, take_attribute(&record, slot));
        VEC_PUSH(arena, &r->groups, (AttributeList){group.items, group.count});
        int_map_set(arena, &r->attribute_groups, number, r->groups.count);
    }
}

static const AttributeList *take_group(const Reader *r, Record *record) {
    uint32_t index = int_map_get(&r->attribute_groups, take(record));
    if (!index) refuse(record, "a list of attributes names a group that is not defined");
    return &r->groups.items[index - 1];
}

void read_attribute_lists(Reader *r, BitBlock *block) {
    uint32_t room = MAX_LISTED_ATTRIBUTES;
    IntMap last_list = {0}; /* from a slot to 1 + the last list that had a group for it */
    for (Record record; bits_next_record(block, &record);) {
        if (record.code != ATTRIBUTE_LIST_RECORD) refuse(&record, "a list of attributes is in an unknown form");
        VEC(Attribute) list = {0};
        while (fields_left(&record)) {
            const AttributeList *group = take_group(r, &record);
            if (!group->count) continue;
            if (int_map_get(&last_list, group->items->slot) == r->attribute_lists.count + 1)
                refuse(&record, "a list of attributes has two groups for one place");
            int_map_set(r->m->arena, &last_list, group->items->slot, r->attribute_lists.count + 1);
            if (group->count > room)
                refuse(&record, "the module is past the limit of %d attributes", MAX_LISTED_ATTRIBUTES);
            room -= group->count;
            VEC_EACH (const Attribute, attribute, group) VEC_PUSH(r->m->arena, &list, *attribute);
        }
        AttributesId id = list.count ? ir_attributes(r->m, list.items, list.count) : 0;
        VEC_PUSH(r->m->arena, &r->attribute_lists, id);
    }
}

AttributesId take_attributes(const Reader *r, Record *record) {
    uint32_t number = take_below(record, (uint64_t)r->attribute_lists.count + 1, "the number of a list of attributes");
    return number ? r->attribute_lists.items[number - 1] : 0;
}
