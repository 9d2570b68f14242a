#include "cli/setters.h"

#include "cli/files.h"
#include "cli/text_table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FIELD(T) ((T *)((char *)settings + setting->field))

int index_among(const char *words, const char *word, size_t length) {
    for (int index = 0;; index++) {
        size_t size = strcspn(words, "|");
        if (size == length && !memcmp(words, word, length)) return index;
        if (!words[size]) return -1;
        words += size + 1;
    }
}

/* The take functions move past what they find. */
static bool take(const char **text, const char *expected) {
    size_t length = strlen(expected);
    if (strncmp(*text, expected, length) != 0) return false;
    *text += length;
    return true;
}

static bool take_number(const char **text, uint32_t *number) {
    if (**text < '0' || **text > '9') return false;
    char *end;
    unsigned long long value = strtoull(*text, &end, 10);
    *text = end;
    *number = (uint32_t)value;
    return value <= UINT32_MAX;
}

static bool take_pair(const char **text, uint32_t *first, const char *between, uint32_t *second) {
    return take_number(text, first) && take(text, between) && take_number(text, second);
}

bool set_switch(Settings *settings, const Setting *setting, const char *text) {
    int on = index_among("false|true", text, strlen(text));
    *FIELD(uint32_t) = (*FIELD(uint32_t) & ~setting->bit) | (on == 1 ? setting->bit : 0);
    return on >= 0;
}

bool set_choice(Settings *settings, const Setting *setting, const char *text) {
    int index = index_among(setting->value, text, strlen(text));
    *FIELD(uint32_t) = (uint32_t)index;
    return index >= 0;
}

bool set_number(Settings *settings, const Setting *setting, const char *text) {
    return take_number(&text, FIELD(uint32_t)) && !*text && *FIELD(uint32_t);
}

bool set_version(Settings *settings, const Setting *setting, const char *text) {
    uint32_t major, minor;
    if (!take_pair(&text, &major, ".", &minor) || *text || !major || major > 15 || minor > 15) return false;
    *FIELD(uint32_t) = major << 4 | minor;
    return true;
}

bool set_text(Settings *settings, const Setting *setting, const char *text) {
    *FIELD(const char *) = text;
    return *text;
}

bool add_text(Settings *settings, const Setting *setting, const char *text) {
    TextList *list = FIELD(TextList);
    APPEND(const char *, list->items, list->count, text);
    return true;
}

static void note_flag_file(Settings *settings, const char *path) {
    APPEND(const char *, settings->flag_files.items, settings->flag_files.count, path);
}

static dxilc_bytes require_file(Settings *settings, const char *path) {
    note_flag_file(settings, path);
    dxilc_bytes file = read_file(path);
    if (!file.data) _Exit(EXIT_BAD_USAGE);
    if (!file.size) refuse("'%s' is empty", path);
    return file;
}

bool set_file(Settings *settings, const Setting *setting, const char *text) {
    free_file(*FIELD(dxilc_bytes));
    *FIELD(dxilc_bytes) = require_file(settings, text);
    return true;
}

bool set_locations(Settings *settings, const Setting *setting, const char *text) {
    if (!strcmp(text, "none")) return true;
    do {
        uint32_t location;
        if (!take_number(&text, &location) || location >= 64) return false;
        *FIELD(uint64_t) |= (uint64_t)1 << location;
    } while (take(&text, ","));
    return !*text;
}

bool set_read_locations(Settings *settings, const Setting *setting, const char *text) {
    settings->options.flags |= DXILC_TRIM_OUTPUTS;
    return set_locations(settings, setting, text);
}

bool set_stage(Settings *settings, const Setting *setting, const char *text) {
    if (!strcmp(text, "fragment")) text = "pixel";
    if (!strcmp(text, "task")) text = "amplification";
    for (uint32_t stage = 1; stage < DXILC_STAGE_COUNT; stage++) {
        *FIELD(uint32_t) = stage;
        if (!strcmp(text, dxilc_stage_name(stage))) return true;
    }
    return false;
}

/* The override that the first `length` bytes name, added without a value if it is new. */
static dxilc_override *override_named(Settings *settings, const char *key, size_t length) {
    static TextTable positions; /* each is 1 + the override's, by its name or its id */
    dxilc_options *options = &settings->options;
    const char *digits = key + (*key == '@');
    uint32_t id;
    bool is_id = take_number(&digits, &id) && digits == key + length;
    TextEntry *entry = text_entry(&positions, is_id ? format_text("%u", id) : format_text("%.*s", (int)length, key));
    if (!entry->number) {
        dxilc_override added = {.name = is_id ? NULL : entry->key, .id = is_id ? id : 0};
        added.flags = DXILC_OVERRIDE_NO_VALUE;
        APPEND(dxilc_override, options->overrides, options->override_count, added);
        entry->number = options->override_count;
    }
    return (dxilc_override *)&options->overrides[entry->number - 1];
}

static bool set_override_value(dxilc_override *override, const char *text) {
    override->flags &= DXILC_OVERRIDE_OPEN;
    int truth = index_among("false|true", text, strlen(text));
    override->value = truth;
    if (truth >= 0) return true;
    char *end;
    errno = 0;
    if (take(&text, "bits:")) {
        override->flags |= DXILC_OVERRIDE_BITS;
        override->bits = strtoull(text, &end, strpbrk(text, "xX") ? 16 : 10);
        if (errno) return false;
    } else {
        override->value = strtod(text, &end);
    }
    return end != text && !*end;
}

bool add_override(Settings *settings, const Setting *setting, const char *text) {
    (void)setting;
    size_t length = strcspn(text, "=");
    return length && text[length] && set_override_value(override_named(settings, text, length), text + length + 1);
}

bool add_open_override(Settings *settings, const Setting *setting, const char *text) {
    (void)setting;
    override_named(settings, text, strlen(text))->flags |= DXILC_OVERRIDE_OPEN;
    return *text;
}

bool add_link(Settings *settings, const Setting *setting, const char *text) {
    (void)setting;
    dxilc_options *options = &settings->options;
    dxilc_bytes file = require_file(settings, text);
    dxilc_language language = dxilc_language_of(file.data, file.size);
    if (language == DXILC_LANGUAGE_SPIRV)
        APPEND(dxilc_bytes, options->linked, options->linked_count, file);
    else if (language != DXILC_LANGUAGE_DXIL)
        refuse("--link takes SPIR-V or the next stage's DXIL, and '%s' is neither; see --pipeline", text);
    else if (options->next_stage.data)
        refuse("--link takes the DXIL of only one stage, the next");
    else
        options->next_stage = file;
    return true;
}

bool add_binding(Settings *settings, const Setting *setting, const char *text) {
    (void)setting;
    dxilc_binding binding = {0};
    if (!take_pair(&text, &binding.group, ":", &binding.binding)) return false;
    if (take(&text, ":")) {
        size_t length = strcspn(text, "=");
        binding.part = (uint32_t)index_among(BINDING_PARTS, text, length);
        text += length;
    }
    if (!take(&text, "=") || !take_pair(&text, &binding.target.space, ":", &binding.target.index)) return false;
    if (take(&text, ":") && !take_number(&text, &binding.array_size)) return false;
    APPEND(dxilc_binding, settings->options.bindings, settings->options.binding_count, binding);
    return !*text && binding.part < DXILC_PART_COUNT;
}

bool place_sampler_heap(Settings *settings, const Setting *setting, const char *text) {
    (void)setting;
    dxilc_sampler_heaps *heaps = &settings->options.sampler_heaps;
    settings->options.flags |= DXILC_SAMPLER_HEAPS;
    dxilc_register *target;
    uint32_t group;
    if (take(&text, "plain")) {
        heaps->plain = target = &settings->plain_heap;
    } else if (take(&text, "comparison")) {
        heaps->comparison = target = &settings->comparison_heap;
    } else if (take_number(&text, &group)) {
        APPEND(dxilc_sampler_indices, heaps->indices, heaps->index_count, (dxilc_sampler_indices){.group = group});
        target = (dxilc_register *)&heaps->indices[heaps->index_count - 1].target;
    } else {
        return false;
    }
    return take(&text, "=") && take_pair(&text, &target->space, ":", &target->index) && !*text;
}

bool add_options_file(Settings *settings, const Setting *setting, const char *text) {
    (void)setting;
    note_flag_file(settings, text);
    read_options_file(settings, text);
    return true;
}
