/* Attributes and directives, with the names that mean something only inside them. */
#include "wgsl/parser.h"
#include "wgsl/suggest.h"

#define AT(place) (1 << ON_##place)
enum { ON_IO = AT(PARAMETER) | AT(RESULT) | AT(MEMBER) };

static const struct {
    char name[WGSL_NAME_SIZE];
    uint8_t fewest_args, most_args;
    uint8_t places;
    bool is_wgpu;
} attributes[] = {
    [WGSL_AT_LOCATION] = {"location", 1, 1, ON_IO, false},
    [WGSL_AT_GROUP] = {"group", 1, 1, AT(VAR), false},
    [WGSL_AT_BINDING] = {"binding", 1, 1, AT(VAR), false},
    [WGSL_AT_BUILTIN] = {"builtin", 1, 2, ON_IO, false},
    [WGSL_AT_VERTEX] = {"vertex", 0, 0, AT(FUNCTION), false},
    [WGSL_AT_FRAGMENT] = {"fragment", 0, 0, AT(FUNCTION), false},
    [WGSL_AT_COMPUTE] = {"compute", 0, 0, AT(FUNCTION), false},
    [WGSL_AT_TASK] = {"task", 0, 0, AT(FUNCTION), true},
    [WGSL_AT_MESH] = {"mesh", 1, 1, AT(FUNCTION), true},
    [WGSL_AT_WORKGROUP_SIZE] = {"workgroup_size", 1, 3, AT(FUNCTION), false},
    [WGSL_AT_INTERPOLATE] = {"interpolate", 1, 2, ON_IO, false},
    [WGSL_AT_SIZE] = {"size", 1, 1, AT(MEMBER), false},
    [WGSL_AT_ALIGN] = {"align", 1, 1, AT(MEMBER), false},
    [WGSL_AT_ID] = {"id", 1, 1, AT(OVERRIDE), false},
    [WGSL_AT_INVARIANT] = {"invariant", 0, 0, ON_IO, false},
    [WGSL_AT_MUST_USE] = {"must_use", 0, 0, AT(FUNCTION), false},
    [WGSL_AT_DIAGNOSTIC] = {"diagnostic", 2, 2, AT(FUNCTION) | AT(BLOCK), false},
    [WGSL_AT_BLEND_SRC] = {"blend_src", 1, 1, AT(MEMBER), false},
    [WGSL_AT_SUBGROUP_SIZE] = {"subgroup_size", 1, 1, AT(FUNCTION), false},
    [WGSL_AT_CONST] = {"const", 0, 0, 0, false},
    [WGSL_AT_EARLY_DEPTH_TEST] = {"early_depth_test", 0, 1, AT(FUNCTION), true},
    [WGSL_AT_PAYLOAD] = {"payload", 1, 1, AT(FUNCTION), true},
    [WGSL_AT_PER_PRIMITIVE] = {"per_primitive", 0, 0, ON_IO, true},
    [WGSL_AT_COHERENT] = {"coherent", 0, 0, AT(VAR), true},
};

typedef char Name[WGSL_NAME_SIZE];

/* Each is in the order of its enumeration. */
#define AS_NAME(id, text) text,
const Name wgsl_builtin_value_names[WGSL_BUILTIN_COUNT - 1] = {WGSL_BUILTIN_VALUES(AS_NAME)};
const Name wgsl_rule_names[WGSL_NO_RULE] = {"derivative_uniformity", "subgroup_uniformity"};
static const Name severities[] = {"error", "warning", "info", "off"};
static const Name interpolations[] = {"perspective", "linear", "flat", "per_vertex"};
static const Name samplings[] = {"center", "centroid", "sample", "first", "either"};
static const Name depth_modes[] = {"less", "greater"};
static const Name early_depth_tests[] = {"force", "less_equal", "greater_equal", "unchanged"};
static const Name enable_extensions[] = {"f16",
                                         "clip_distances",
                                         "dual_source_blending",
                                         "subgroups",
                                         "primitive_index",
                                         "subgroup_size_control",
                                         "wgpu_mesh_shader",
                                         "wgpu_ray_query",
                                         "wgpu_binding_array",
                                         "wgpu_per_vertex",
                                         "wgpu_int16",
                                         "draw_index"};
static const Name language_extensions[] = {"readonly_and_readwrite_storage_textures",
                                           "packed_4x8_integer_dot_product",
                                           "unrestricted_pointer_parameters",
                                           "pointer_composite_access",
                                           "uniform_buffer_standard_layout",
                                           "subgroup_id",
                                           "subgroup_uniformity",
                                           "texture_and_sampler_let",
                                           "texture_formats_tier1",
                                           "linear_indexing",
                                           "immediate_address_space",
                                           "fragment_depth",
                                           "buffer_view",
                                           "swizzle_assignment"};

const char *wgsl_attribute_name(WgslAttributeKind kind) { return attributes[kind].name; }
const char *wgsl_extension_name(WgslExtension extension) { return enable_extensions[extension]; }

static void refuse_wgpu_name(Parser *p, const char *what) {
    if (parser_fail(p, p->token->span, "the %s '%.*s' is wgpu's own", what, STR_ARG(p->token->symbol->name)))
        diag_help(p->job, "choose the wgpu dialect to use it");
}

/* One of `names`, of which those from `standard_count` on are wgpu's. After an error the result is 0. */
static uint8_t parse_choice(Parser *p, const char *what, WgslNames names, uint32_t standard_count) {
    if (p->token->kind < TOKEN_NAME) {
        parser_expected(p, str_format(p->arena, "the name of the %s", what).data);
        return 0;
    }
    Str name = p->token->symbol->name;
    int index = wgsl_find_name(names, name);
    if (index < 0) {
        if (!p->lexer.is_wgpu) names.count = standard_count;
        parser_fail(p, p->token->span, "unknown %s '%.*s'", what, STR_ARG(name));
        suggest_one_of(p->job, name, names);
        return 0;
    }
    if ((uint32_t)index >= standard_count && !p->lexer.is_wgpu) refuse_wgpu_name(p, what);
    advance(p);
    return (uint8_t)index;
}

#define PARSE_CHOICE(p, what, table) parse_choice(p, what, WGSL_NAMES(table), COUNT(table))

static uint64_t symbol_number(const Parser *p, const WgslSymbol *symbol) {
    return symbol ? 1 + (uint64_t)((const uint8_t *)symbol->name.data - p->lexer.text) : 0;
}

/* Directives may repeat a rule with the same severity; attributes may not repeat one at all. */
static WgslRule parse_rule(Parser *p, WgslSeverity severity, bool is_directive) {
    uint32_t start = p->token->span.start;
    const WgslSymbol *first = parse_name(p, "the name of a rule"),
                     *second = accept(p, TOKEN_DOT) ? parse_name(p, "the name of a rule") : NULL;
    if (p->resume) return WGSL_NO_RULE;
    uint64_t key = symbol_number(p, first) << 32 | symbol_number(p, second);
    uint32_t earlier = int_map_get(&p->filters, key);
    if (earlier / 4 == p->list_count && (!is_directive || earlier % 4 != severity))
        diag_error(p->job, span_from(p, start), "this rule already has a severity here");
    int_map_set(p->arena, &p->filters, key, 4 * p->list_count + severity);
    if (second) return WGSL_NO_RULE;
    int rule = wgsl_find_name(WGSL_NAMES(wgsl_rule_names), first->name);
    if (rule >= 0) return rule;
    diag_warning(p->job, span_from(p, start), "unknown diagnostic rule '%.*s'", STR_ARG(first->name));
    suggest_one_of(p->job, first->name, WGSL_NAMES(wgsl_rule_names));
    return WGSL_NO_RULE;
}

static void parse_argument(Parser *p, WgslAttribute *attribute, bool is_directive) {
    uint8_t index = attribute->arg_count++, *choices = attribute->choices;
    switch (attribute->kind) {
    case WGSL_AT_BUILTIN:
        choices[index] = 1 + (index ? PARSE_CHOICE(p, "depth mode", depth_modes)
                                    : parse_choice(p, "built-in value", WGSL_NAMES(wgsl_builtin_value_names),
                                                   WGSL_BUILTIN_VIEW_INDEX - 1));
        break;
    case WGSL_AT_INTERPOLATE:
        choices[index] = index ? PARSE_CHOICE(p, "sampling", samplings)
                               : parse_choice(p, "interpolation", WGSL_NAMES(interpolations), WGSL_PER_VERTEX);
        break;
    case WGSL_AT_DIAGNOSTIC:
        choices[index] =
            index ? (uint8_t)parse_rule(p, choices[0], is_directive) : PARSE_CHOICE(p, "severity", severities);
        break;
    case WGSL_AT_EARLY_DEPTH_TEST: choices[0] = PARSE_CHOICE(p, "depth test", early_depth_tests); break;
    default: attribute->args[index] = parse_expression(p); break;
    }
}

static void parse_arguments(Parser *p, WgslAttribute *attribute, bool is_directive) {
    uint8_t fewest = attributes[attribute->kind].fewest_args, most = attributes[attribute->kind].most_args;
    const char *name = attributes[attribute->kind].name;
    if (!fewest && !at(p, TOKEN_OPEN_PAREN)) return;
    if (!most) parser_fail(p, p->token->span, "'%s' takes no arguments", name);
    expect(p, TOKEN_OPEN_PAREN);
    while (!at(p, TOKEN_CLOSE_PAREN) && !at(p, TOKEN_END)) {
        if (attribute->arg_count == most)
            parser_fail(p, p->token->span, "'%s' takes at most %d argument%s", name, most, most == 1 ? "" : "s");
        else
            parse_argument(p, attribute, is_directive);
        if (!accept(p, TOKEN_COMMA)) break;
    }
    if (attribute->arg_count < fewest) parser_expected(p, "an argument");
    expect(p, TOKEN_CLOSE_PAREN);
}

static WgslAttribute *parse_attribute(Parser *p) {
    WgslAttribute *attribute = NEW(p->arena, WgslAttribute);
    uint32_t start = p->token->span.start;
    advance(p);
    attribute->kind = PARSE_CHOICE(p, "attribute", attributes);
    if (attributes[attribute->kind].is_wgpu && !p->lexer.is_wgpu &&
        parser_fail(p, span_from(p, start), "@%s is wgpu's own", attributes[attribute->kind].name))
        diag_help(p->job, "choose the wgpu dialect to use it");
    parse_arguments(p, attribute, false);
    attribute->span = span_from(p, start);
    return attribute;
}

WgslAttribute *parse_attribute_list(Parser *p) {
    WgslAttribute *first = NULL, **link = &first;
    p->list_count++;
    for (uint32_t seen = 0; at(p, TOKEN_AT); link = &(*link)->next) {
        const WgslAttribute *attribute = *link = parse_attribute(p);
        if (seen >> attribute->kind & 1 && attribute->kind != WGSL_AT_DIAGNOSTIC && !p->resume)
            diag_error(p->job, attribute->span, "@%s is given twice", attributes[attribute->kind].name);
        seen |= 1u << attribute->kind;
    }
    return first;
}

void check_attribute_places(Parser *p, const WgslAttribute *list, AttributePlace place) {
    static const char place_names[][24] = {"on a function", "on a parameter", "on a return type", "on a member",
                                           "on a variable", "on an override", "on a statement",   "here"};
    for (; list && !p->resume; list = list->next)
        if (!(attributes[list->kind].places >> place & 1))
            diag_error(p->job, list->span, "@%s is not allowed %s", attributes[list->kind].name, place_names[place]);
}

WgslAttribute *without_stray_attributes(WgslAttribute *list, AttributePlace place) {
    const uint32_t ignorable = 1u << WGSL_AT_ID | 1u << WGSL_AT_MUST_USE | 1u << WGSL_AT_WORKGROUP_SIZE |
                               1u << WGSL_AT_VERTEX | 1u << WGSL_AT_FRAGMENT | 1u << WGSL_AT_COMPUTE;
    for (WgslAttribute **link = &list; *link;) {
        if (ignorable >> (*link)->kind & 1 && !(attributes[(*link)->kind].places >> place & 1))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    return list;
}

static void parse_extensions(Parser *p, bool is_enable) {
    do {
        if (is_enable)
            p->syntax.extensions |=
                1u << parse_choice(p, "extension", WGSL_NAMES(enable_extensions), WGSL_NO_EXTENSION);
        else
            PARSE_CHOICE(p, "language extension", language_extensions);
    } while (accept(p, TOKEN_COMMA) && !at(p, TOKEN_SEMICOLON));
    if (p->syntax.extensions >> WGSL_ENABLE_SUBGROUP_SIZE_CONTROL & 1)
        p->syntax.extensions |= 1u << WGSL_ENABLE_SUBGROUPS;
}

bool parse_directive(Parser *p) {
    TokenKind kind = p->token->kind;
    /* It is no keyword in wgpu. */
    if (kind == TOKEN_NAME && str_is(p->token->symbol->name, "diagnostic")) kind = TOKEN_DIAGNOSTIC;
    if (kind != TOKEN_ENABLE && kind != TOKEN_REQUIRES && kind != TOKEN_DIAGNOSTIC) return false;
    advance(p);
    if (kind == TOKEN_DIAGNOSTIC) {
        WgslAttribute control = {.kind = WGSL_AT_DIAGNOSTIC, .choices = {0, WGSL_NO_RULE}};
        parse_arguments(p, &control, true);
        if (control.choices[1] != WGSL_NO_RULE) p->syntax.severities[control.choices[1]] = control.choices[0];
    } else {
        parse_extensions(p, kind == TOKEN_ENABLE);
    }
    expect(p, TOKEN_SEMICOLON);
    return true;
}
