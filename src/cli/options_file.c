/* From a JSON file to settings. Its keys are the flags' names, and five more that describe a host's layout. */
#include "cli/files.h"
#include "cli/setters.h"
#include "cli/text_table.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#define RUNTIME_VALUES                                                                                \
    "immediates|shader-record|first-vertex|first-instance|draw-index|workgroup-count|base-workgroup|" \
    "view-index|flip-mask"

/* A value, and the way to it, for messages. */
typedef struct Node {
    const cJSON *json;
    const struct Node *parent;
    const char *key; /* NULL for an item of an array; the file's name for the root */
    int index;
} Node;

static char *path_to(const Node *node) {
    if (!node->parent) return format_text("%s: ", node->key);
    char *before = path_to(node->parent);
    char *path = node->key ? format_text("%s%s%s", before, node->parent->parent ? "." : "", node->key)
                           : format_text("%s[%d]", before, node->index);
    free(before);
    return path;
}

static void require(const Node *node, bool holds, const char *wanted) {
    if (!holds) refuse("%s must be %s", path_to(node), node->json ? wanted : "given");
}

static Node member(const Node *object, const char *key) {
    return (Node){cJSON_GetObjectItemCaseSensitive(object->json, key), object, key, 0};
}

static Node first_child(const Node *parent) {
    const cJSON *child = parent->json ? parent->json->child : NULL;
    return (Node){child, parent, child ? child->string : NULL, 0};
}

static Node next_child(const Node *child) {
    const cJSON *next = child->json->next;
    return (Node){next, child->parent, next ? next->string : NULL, child->index + 1};
}

#define EACH_CHILD(child, parent) for (Node child = first_child(parent); child.json; child = next_child(&child))

static void require_once(const Node *child) {
    static TextTable members; /* by their object and key */
    TextEntry *entry = text_entry(&members, format_text("%p %s", (const void *)child->parent->json, child->key));
    if (entry->pointer && entry->pointer != child->json) refuse("%s is given twice", path_to(child));
    entry->pointer = child->json;
}

/* A misspelt key would otherwise give a shader that silently misses its root signature. */
static void require_object(const Node *node, const char *keys) {
    require(node, cJSON_IsObject(node->json), "an object");
    EACH_CHILD(child, node) {
        if (index_among(keys, child.key, strlen(child.key)) < 0)
            refuse("%s is an unknown key; those here are %s", path_to(&child), keys);
        require_once(&child);
    }
}

static uint32_t number_at(const Node *object, const char *key) {
    Node node = member(object, key);
    double n = cJSON_IsNumber(node.json) ? node.json->valuedouble : -1;
    require(&node, n >= 0 && n <= UINT32_MAX && n == (uint32_t)n, "a whole number from 0 to 4294967295");
    return (uint32_t)n;
}

static uint32_t number_or_zero_at(const Node *object, const char *key) {
    return member(object, key).json ? number_at(object, key) : 0;
}

static uint32_t choice_of(const Node *node, const char *words) {
    const char *word = cJSON_IsString(node->json) ? node->json->valuestring : "";
    int index = index_among(words, word, strlen(word));
    require(node, index >= 0, words);
    return (uint32_t)index;
}

static dxilc_register register_in(const Node *object) {
    uint32_t space = number_or_zero_at(object, "space");
    return (dxilc_register){space, number_at(object, "register")};
}

static dxilc_constant constant_of(const Node *node) {
    require_object(node, "space|register|offset");
    dxilc_register buffer = register_in(node);
    return (dxilc_constant){buffer, number_or_zero_at(node, "offset")};
}

/* Returns `flag` if the binding has the key. */
static uint32_t read_dynamic(const Node *binding, const char *key, dxilc_constant *place, uint32_t flag) {
    Node node = member(binding, key);
    if (node.json) *place = constant_of(&node);
    return node.json ? flag : 0;
}

static dxilc_binding binding_of(const Node *node) {
    require_object(node, "group|binding|part|space|register|count|clamp|dynamic-offset|dynamic-length");
    dxilc_binding binding = {.group = number_at(node, "group")};
    binding.binding = number_at(node, "binding");
    binding.target = register_in(node);
    binding.array_size = number_or_zero_at(node, "count");
    Node part = member(node, "part"), clamp = member(node, "clamp");
    if (part.json) binding.part = choice_of(&part, BINDING_PARTS);
    if (clamp.json) {
        require(&clamp, cJSON_IsBool(clamp.json), "true or false");
        binding.flags = cJSON_IsTrue(clamp.json) ? DXILC_BINDING_CLAMPED : DXILC_BINDING_UNCLAMPED;
    }
    binding.flags |= read_dynamic(node, "dynamic-offset", &binding.dynamic_offset, DXILC_BINDING_DYNAMIC_OFFSET);
    binding.flags |= read_dynamic(node, "dynamic-length", &binding.dynamic_length, DXILC_BINDING_DYNAMIC_LENGTH);
    return binding;
}

static void read_bindings(Settings *settings, const Node *list) {
    require(list, cJSON_IsArray(list->json), "an array");
    dxilc_options *options = &settings->options;
    EACH_CHILD(item, list) APPEND(dxilc_binding, options->bindings, options->binding_count, binding_of(&item));
}

static void read_formula(Settings *settings, const Node *node) {
    require_object(node, "space|register|space-per-group|register-per-group|register-per-binding");
    dxilc_binding_formula *formula = &settings->options.formula;
    formula->first.space = number_or_zero_at(node, "space");
    formula->first.index = number_or_zero_at(node, "register");
    formula->space_per_group = number_or_zero_at(node, "space-per-group");
    formula->index_per_group = number_or_zero_at(node, "register-per-group");
    formula->index_per_binding = number_at(node, "register-per-binding");
    settings->options.unmapped = DXILC_UNMAPPED_FORMULA;
}

static void read_heap(const Node *heaps, const char *key, dxilc_register *storage, const dxilc_register **option) {
    Node node = member(heaps, key);
    if (!node.json) return;
    require_object(&node, "space|register");
    *storage = register_in(&node);
    *option = storage;
}

static void read_sampler_heaps(Settings *settings, const Node *node) {
    require_object(node, "plain|comparison|indices");
    dxilc_sampler_heaps *heaps = &settings->options.sampler_heaps;
    settings->options.flags |= DXILC_SAMPLER_HEAPS;
    read_heap(node, "plain", &settings->plain_heap, &heaps->plain);
    read_heap(node, "comparison", &settings->comparison_heap, &heaps->comparison);
    Node list = member(node, "indices");
    require(&list, !list.json || cJSON_IsArray(list.json), "an array");
    EACH_CHILD(item, &list) {
        require_object(&item, "group|space|register");
        dxilc_sampler_indices indices = {.group = number_at(&item, "group")};
        indices.target = register_in(&item);
        APPEND(dxilc_sampler_indices, heaps->indices, heaps->index_count, indices);
    }
}

static void read_runtime(Settings *settings, const Node *node) {
    require_object(node, RUNTIME_VALUES);
    EACH_CHILD(child, node) {
        dxilc_runtime_source source = {.value = (uint32_t)index_among(RUNTIME_VALUES, child.key, strlen(child.key))};
        bool is_place = cJSON_IsObject(child.json);
        source.from = is_place ? DXILC_FROM_CONSTANT : DXILC_FROM_ZERO + choice_of(&child, "zero|native");
        if (is_place) source.place = constant_of(&child);
        APPEND(dxilc_runtime_source, settings->options.runtime, settings->options.runtime_count, source);
    }
}

/* The value as the command line would spell it. The text lasts as long as the settings. */
static const char *text_of(Settings *settings, const Node *node) {
    const cJSON *json = node->json;
    if (cJSON_IsString(json)) return json->valuestring;
    if (cJSON_IsBool(json)) return cJSON_IsTrue(json) ? "true" : "false";
    require(node, cJSON_IsNumber(json), "a string, a number, true or false");
    char *digits = format_text("%.17g", json->valuedouble);
    cJSON *kept = cJSON_CreateString(digits);
    free(digits);
    if (!cJSON_AddItemToArray(settings->options_files, kept)) refuse("out of memory");
    return kept->valuestring;
}

static void read_overrides(Settings *settings, const Node *node) {
    require(node, cJSON_IsObject(node->json), "an object");
    EACH_CHILD(child, node) {
        require_once(&child);
        char *assignment = format_text("%s=%s", child.key, text_of(settings, &child));
        require(&child, add_override(settings, NULL, assignment), "a number, true, false or \"bits:N\"");
        free(assignment);
    }
}

/* An array gives the flag once for each item. */
static void read_flag(Settings *settings, const Node *node) {
    const Setting *setting = find_setting(node->key, strlen(node->key));
    if (!setting) refuse("%s is an unknown key", path_to(node));
    if (setting->group & (GROUP_OUTPUT | GROUP_BUILD | GROUP_PROFILE | GROUP_GENERAL))
        refuse("%s is only for the command line", path_to(node));
    require(node, setting->set != set_version || cJSON_IsString(node->json), "a string, such as \"6.2\"");
    char *where = path_to(node->parent);
    if (!cJSON_IsArray(node->json))
        apply_setting(settings, setting, text_of(settings, node), where);
    else if (!node->json->child && setting->set == set_read_locations)
        apply_setting(settings, setting, "none", where);
    else
        EACH_CHILD(item, node) apply_setting(settings, setting, text_of(settings, &item), where);
    free(where);
}

static void read_member(Settings *settings, const Node *node) {
    static void (*const readers[])(Settings *, const Node *) = {
        read_flag, read_bindings, read_formula, read_runtime, read_overrides, read_sampler_heaps,
    };
    require_once(node);
    int layout_key = index_among("bindings|formula|runtime|overrides|sampler-heaps", node->key, strlen(node->key));
    bool is_switch = !strcmp(node->key, "sampler-heaps") && cJSON_IsBool(node->json);
    readers[is_switch ? 0 : layout_key + 1](settings, node);
}

static _Noreturn void refuse_syntax(const char *path, const char *text, const char *fault) {
    if (!strncmp(text, "\xFF\xFE", 2) || !strncmp(text, "\xFE\xFF", 2)) refuse("%s is UTF-16: save it as UTF-8", path);
    size_t length = strcspn(fault, "\r\n");
    unsigned line = 1;
    for (const char *c = text; c < fault; c++) line += *c == '\n';
    if (!length) refuse("%s:%u: this is not JSON: it is cut short, or a comma has no item after it", path, line);
    refuse("%s:%u: this is not JSON, near '%.*s'", path, line, length < 40 ? (int)length : 40, fault);
}

void read_options_file(Settings *settings, const char *path) {
    dxilc_bytes file = read_file(path);
    if (!file.data) _Exit(EXIT_BAD_USAGE);
    const char *end = file.data;
    cJSON *json = cJSON_ParseWithLengthOpts(file.data, file.size + 1, &end, true);
    if (!json) refuse_syntax(path, file.data, end);
    free_file(file);
    if (!settings->options_files) settings->options_files = cJSON_CreateArray();
    if (!cJSON_AddItemToArray(settings->options_files, json)) refuse("out of memory");
    Node root = {.json = json, .key = path};
    if (!cJSON_IsObject(json)) refuse("%s must hold a JSON object", path);
    EACH_CHILD(child, &root) read_member(settings, &child);
}
