/* The table of commands, their help, and the way from the arguments to one of them. */
#include "cli/commands.h"
#include "cli/platform.h"
#include "cli/stopwatch.h"

#include <string.h>

typedef struct {
    const char *name, *usage;
    Action *run;
    bool takes_many_inputs;
    uint32_t groups;
    const char *summary, *details;
} Command;

static const Command commands[] = {
    {"compile", "INPUT... [-o FILE | --out-dir DIR]", run_compile, true,
     GROUPS_OF_A_COMPILE | GROUP_OUTPUT | GROUP_BUILD | GROUP_HASH | GROUP_ROOT_SIGNATURE | GROUP_LEVEL | GROUP_PROFILE,
     "turn WGSL, SPIR-V or DXBC into signed DXIL; rebind or strip DXIL",
     "The language is told from the input's first bytes. A failed compile leaves its\n"
     "output file untouched.\n\n"
     "  dxilc compile mesh.wgsl -E vertex_main -o mesh.vs.dxil\n"
     "  dxilc compile shaders/*.spv --out-dir build --options host.json"},
    {"check", "INPUT [-E ENTRY]", run_check, false, GROUPS_OF_A_COMPILE, "report a shader's errors, and write nothing",
     "Without -E this is WebGPU's verdict at module creation; with it, at pipeline\ncreation. For the other languages "
     "it is a compile's verdict on each entry point."},
    {"validate", "FILE...", run_validate, true, GROUP_LEVEL | GROUP_PROFILE, "check DXIL containers against the rules",
     "The default level, full, includes the container's hash."},
    {"disasm", "FILE", run_disasm, false, GROUP_OUTPUT, "print DXIL or DXBC as text",
     "DXIL is listed as Microsoft's assembler takes it, and DXBC as FXC lists it."},
    {"reflect", "FILE", run_reflect, false, GROUPS_OF_A_COMPILE | GROUP_OUTPUT,
     "print a shader's stage, signatures and resources as JSON",
     "A source is compiled first, and also tells its names, bindings, buffer layouts\nand overrides."},
    {"link", "FILE...", run_link, true, GROUP_ROOT_SIGNATURE, "check that containers make one pipeline",
     "They may come from any compiler, in any order. Each is also checked against the\n"
     "root signature that is given, or that they carry."},
    {"root-signature", "FILE... -o FILE", run_root_signature, true, GROUP_OUTPUT,
     "write a root signature that fits these containers",
     "Give the --options that they were compiled with: those tell which buffers are\n"
     "root constants. 'dxilc reflect' shows the result's layout."},
    {"specialize", "FILE --override NAME=VALUE... [-o FILE]", run_specialize, false,
     GROUP_OUTPUT | GROUP_OVERRIDES | GROUP_HASH | GROUP_PROFILE, "set a container's open overrides without compiling",
     "It must have been compiled with --open or --open-all. Without -o the file is\nchanged in place."},
    {"sign", "FILE [-o FILE]", run_sign, false, GROUP_OUTPUT | GROUP_HASH, "validate a container and write its hash",
     "Without -o the file is changed in place."},
};

static const char *heading_of(Group group) {
    switch (group) {
    case GROUP_OUTPUT:
    case GROUP_BUILD: return "Output";
    case GROUP_SOURCE:
    case GROUP_OVERRIDES: return "Source";
    case GROUP_TARGET:
    case GROUP_HASH: return "Target";
    case GROUP_HOST:
    case GROUP_ROOT_SIGNATURE: return "Host";
    case GROUP_VULKAN: return "Vulkan's conventions";
    case GROUP_SAFETY: return "Safety measures, all on by default for WGSL";
    default: return "General";
    }
}

static void print_setting(const Setting *setting) {
    enum { HELP_COLUMN = 28 };
    int width =
        setting->letter ? printf("  -%c, --%s", setting->letter, setting->name) : printf("  --%s", setting->name);
    if (setting->value) width += printf(" %s", setting->value);
    bool fits = width + 2 <= HELP_COLUMN;
    printf("%s%*s%s\n", fits ? "" : "\n", fits ? HELP_COLUMN - width : HELP_COLUMN, "", setting->help);
}

static ExitStatus print_command_help(const Command *command) {
    printf("Usage: dxilc %s %s [FLAG]...\n\ndxilc %s: %s.\n%s\n", command->name, command->usage, command->name,
           command->summary, command->details);
    const char *heading = "";
    for (const Setting *setting = all_settings; setting < all_settings + setting_count; setting++) {
        if (!(setting->group & (command->groups | GROUP_GENERAL))) continue;
        if (strcmp(heading, heading_of(setting->group)) != 0) printf("\n%s:\n", heading_of(setting->group));
        heading = heading_of(setting->group);
        print_setting(setting);
    }
    return EXIT_DONE;
}

static void print_overview(FILE *to) {
    (void)fputs("Usage: dxilc COMMAND INPUT... [FLAG]...\n\n"
                "dxilc turns WGSL, SPIR-V and DXBC into validated, signed DXIL for Direct3D 12:\n\n"
                "  dxilc compile shader.wgsl -o shader.dxil\n\nCommands:\n",
                to);
    for (size_t i = 0; i < COUNT(commands); i++)
        (void)fprintf(to, "  %-16s%s\n", commands[i].name, commands[i].summary);
    (void)fputs("\n'dxilc COMMAND --help' lists a command's flags, and 'dxilc --version' gives the\n"
                "version. The file name - is standard input or output.\n\nExit status:\n"
                "  0  done\n"
                "  1  the input is wrong\n"
                "  2  wrong usage, or a file could not be read or written\n"
                "  3  the input needs something that dxilc lacks, or dxilc is at fault\n",
                to);
}

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT(commands); i++)
        if (!strcmp(commands[i].name, name)) return &commands[i];
    refuse("there is no command '%s'; 'dxilc --help' lists them", name);
}

static ExitStatus run(const Command *command, int count, char **arguments) {
    static Settings settings = {.options = DXILC_DEFAULT_OPTIONS, .repeat = 1};
    read_arguments(&settings, command->name, command->groups | GROUP_GENERAL, count, arguments);
    if (settings.modes & MODE_HELP) return print_command_help(command);
    if (!settings.inputs.count) refuse("no input; the usage is 'dxilc %s %s'", command->name, command->usage);
    if (settings.inputs.count > 1 && !command->takes_many_inputs) refuse("'%s' takes one input", command->name);
    if (settings.form == FORM_BITCODE) settings.options.output = DXILC_OUTPUT_BITCODE;
    if (settings.form == FORM_TEXT) settings.options.output = DXILC_OUTPUT_TEXT;
    if (!settings.jobs && settings.out_dir) settings.jobs = processor_count();
    if (!(settings.modes & MODE_TIME)) return command->run(&settings);

    static Stopwatch stopwatch;
    stopwatch_attach(&stopwatch, &settings.options);
    settings.jobs = 1;
    ExitStatus status = command->run(&settings);
    if (status == EXIT_DONE) stopwatch_print(&stopwatch, settings.repeat);
    return status;
}

int main(int argc, char **argv) {
    platform_start();
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    bool wants_help = !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help");
    if (wants_help && argc > 2) return print_command_help(find_command(argv[2]));
    if (wants_help)
        print_overview(stdout);
    else if (!strcmp(argv[1], "--version"))
        printf("dxilc %s\n", dxilc_version());
    else
        return run(find_command(argv[1]), argc - 2, argv + 2);
    return EXIT_DONE;
}
