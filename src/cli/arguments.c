/* From the program's arguments to settings. */
#include "cli/settings.h"

#include <string.h>

/* A flag, and the value that is joined to it, as in --sm=6.2 and -j4. */
typedef struct {
    const Setting *setting;
    const char *value;
} Flag;

static Flag split_flag(const char *argument) {
    if (argument[1] == '-') {
        const char *name = argument + 2, *equals = strchr(name, '=');
        return (Flag){find_setting(name, strcspn(name, "=")), equals ? equals + 1 : NULL};
    }
    for (size_t i = 0; i < setting_count; i++)
        if (all_settings[i].letter == argument[1]) return (Flag){&all_settings[i], argument[2] ? argument + 2 : NULL};
    return (Flag){0};
}

void read_arguments(Settings *settings, const char *command, uint32_t groups, int count, char **arguments) {
    bool only_inputs = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (only_inputs || argument[0] != '-' || !argument[1]) {
            APPEND(const char *, settings->inputs.items, settings->inputs.count, argument);
            continue;
        }
        only_inputs = !strcmp(argument, "--");
        if (only_inputs) continue;
        Flag flag = split_flag(argument);
        if (!flag.setting || !(flag.setting->group & groups))
            refuse("'%s' has no flag %s; 'dxilc %s --help' lists those that it has", command, argument, command);
        if (!flag.value && flag.setting->value && i + 1 == count) refuse("%s needs %s", argument, flag.setting->value);
        if (!flag.value) flag.value = flag.setting->value ? arguments[++i] : "true";
        apply_setting(settings, flag.setting, flag.value, "--");
    }
}
