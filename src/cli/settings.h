/* All that the command line and the options file can say. */
#ifndef DXILC_CLI_SETTINGS_H
#define DXILC_CLI_SETTINGS_H

#include "cli/support.h"
#include "dxilc/dxilc.h"

typedef enum { FORM_CONTAINER, FORM_BITCODE, FORM_TEXT, FORM_HEADER } OutputForm;
typedef enum { MESSAGES_AUTO, MESSAGES_PLAIN, MESSAGES_COLOR, MESSAGES_JSON } MessageStyle;

enum { MODE_HELP = 1 << 0, MODE_TIME = 1 << 1, MODE_PIPELINE = 1 << 2 };

typedef struct {
    const char **items;
    size_t count;
} TextList;

/* It lasts as long as the program, with all that it points to. */
typedef struct {
    dxilc_options options;
    dxilc_register plain_heap, comparison_heap; /* what options.sampler_heaps points to */
    TextList inputs, entry_points;
    TextList flag_files; /* those that flags have read, which no output may replace */
    const char *output, *out_dir, *symbol;
    uint32_t form;     /* OutputForm */
    uint32_t messages; /* MessageStyle */
    uint32_t modes;    /* MODE_* */
    uint32_t repeat, jobs;
    struct cJSON *options_files; /* an array, whose strings the options point into */
} Settings;

/* A command takes whole groups of settings, and its help lists them so. */
typedef enum {
    GROUP_OUTPUT = 1 << 0,
    GROUP_BUILD = 1 << 1,
    GROUP_SOURCE = 1 << 2,
    GROUP_OVERRIDES = 1 << 3,
    GROUP_TARGET = 1 << 4,
    GROUP_HASH = 1 << 5,
    GROUP_HOST = 1 << 6,
    GROUP_ROOT_SIGNATURE = 1 << 7,
    GROUP_VULKAN = 1 << 8,
    GROUP_SAFETY = 1 << 9,
    GROUP_LEVEL = 1 << 10,
    GROUP_PROFILE = 1 << 11,
    GROUP_GENERAL = 1 << 12,
    GROUPS_OF_A_COMPILE = GROUP_SOURCE | GROUP_OVERRIDES | GROUP_TARGET | GROUP_HOST | GROUP_VULKAN | GROUP_SAFETY,
} Group;

typedef struct Setting Setting;

/* Takes a setting's value as text. Returns false if the text does not have the form of the setting's `value`. */
typedef bool Setter(Settings *settings, const Setting *setting, const char *text);

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order in which a row of the table reads best */
struct Setting {
    Group group;
    const char *name;  /* the flag without its two hyphens, and the key in an options file */
    const char *value; /* as help shows it; for a choice, the words in the order of their numbers. NULL for a switch */
    Setter *set;
    size_t field; /* the offset in Settings of what `set` writes */
    uint32_t bit; /* of a switch */
    const char *help;
    char letter; /* of the short flag, if any */
};

extern const Setting all_settings[];
extern const size_t setting_count;

const Setting *find_setting(const char *name, size_t length); /* or NULL */

/* Refuses a wrong value, and names `where` it came from. A switch takes "true" or "false". */
void apply_setting(Settings *settings, const Setting *setting, const char *text, const char *where);

/* Refuses anything but inputs and the settings of these groups. Later settings win over earlier ones. */
void read_arguments(Settings *settings, const char *command, uint32_t groups, int count, char **arguments);

void read_options_file(Settings *settings, const char *path);

#endif
