/* The checker's passes in order, and its ways of reporting. */
#include "wgsl/checker.h"

bool refuse_at(Checker *c, Span span, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_vreport(c->job, SEVERITY_ERROR, NULL, span, format, args);
    va_end(args);
    return false;
}

bool poison(WgslExpr *expr) {
    expr->type = WGSL_ERROR;
    expr->time = WGSL_RUN_TIME;
    expr->space = WGSL_NO_SPACE;
    return false;
}

bool refuse_expr(Checker *c, WgslExpr *expr, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_vreport(c->job, SEVERITY_ERROR, NULL, expr->span, format, args);
    va_end(args);
    return poison(expr);
}

void report_missing_extension(Checker *c, WgslExtension extension, Span span, const char *what) {
    diag_error(c->job, span, "%s needs the '%s' extension", what, wgsl_extension_name(extension));
    diag_help(c->job, "put 'enable %s;' at the top of the module", wgsl_extension_name(extension));
    c->missing_extensions &= ~(1u << extension);
}

void restrict_to_stages(Checker *c, uint32_t stages, Span span, Str name) {
    if (!c->function) return;
    FunctionFacts *facts = c->function->facts;
    uint8_t forbidden = ALL_STAGES & ~stages;
    if (!(forbidden & ~facts->forbidden_stages)) return;
    facts->forbidden_stages |= forbidden;
    VEC_PUSH(c->arena, &facts->restrictions, (Restriction){span, name, forbidden});
}

void start_distinct_numbers(Checker *c) {
    memset(c->used_small_numbers, 0, sizeof c->used_small_numbers);
    c->list_count++;
}

bool is_repeated(Checker *c, uint64_t number) {
    uint32_t high = (uint32_t)(number >> 32), low = (uint32_t)number;
    if (high < COUNT(c->used_small_numbers) && low < 64) {
        bool is_used = c->used_small_numbers[high] >> low & 1;
        c->used_small_numbers[high] |= (uint64_t)1 << low;
        return is_used;
    }
    if (int_map_get(&c->used_numbers, number) == c->list_count) return true;
    int_map_set(c->arena, &c->used_numbers, number, c->list_count);
    return false;
}

static void check_global(Checker *c, WgslDecl *decl) {
    c->global = decl->global;
    switch (decl->kind) {
    case WGSL_DECL_FUNCTION: check_signature(c, decl); break;
    case WGSL_DECL_STRUCT: check_struct(c, decl); break;
    case WGSL_DECL_ALIAS: decl->type = resolve_type(c, decl->type_name); break;
    default: check_value_declaration(c, decl); break;
    }
}

static void add_entry_point(Checker *c, const WgslEntryPoint *entry) {
    if (c->module->entry_points.count == WGSL_MAX_ENTRY_POINTS)
        job_fail(c->job, JOB_BAD_INPUT, entry->function->decl->span,
                 "the module has more than the limit of %d entry points", WGSL_MAX_ENTRY_POINTS);
    VEC_PUSH(c->arena, &c->module->entry_points, entry);
}

/* A body needs only the signatures of what it calls, so bodies come last, and in the order of the source. */
static void check_declarations(Checker *c) {
    VEC_EACH (WgslDecl *, decl, &c->syntax.decls) {
        if ((*decl)->symbol) declare(c, *decl);
        if ((*decl)->kind == WGSL_DECL_FUNCTION) VEC_PUSH(c->arena, &c->functions, (*decl)->function);
    }
    order_declarations(c, c->syntax.decls.items, c->syntax.decls.count, false);
    VEC_EACH (WgslDecl *, decl, &c->syntax.decls) check_global(c, *decl);
    VEC_EACH (WgslFunction *, function, &c->functions) {
        check_body(c, *function);
        if ((*function)->entry_point) add_entry_point(c, (*function)->entry_point);
    }
}

static void put_callees_first(Checker *c) {
    WgslDecl **decls = NEW_UNINITIALISED(c->arena, WgslDecl *, c->functions.count);
    for (uint32_t i = 0; i < c->functions.count; i++) decls[i] = (WgslDecl *)c->functions.items[i]->decl;
    order_declarations(c, decls, c->functions.count, true);
    for (uint32_t i = 0; i < c->functions.count; i++) c->functions.items[i] = decls[i]->function;
}

const WgslModule *wgsl_parse(Job *job, Bytes source, const dxilc_options *options) {
    bool is_wgpu = options->dialect == DXILC_DIALECT_WGPU;
    Checker checker = {.job = job,
                       .arena = &job->arena,
                       .module = NEW(&job->arena, WgslModule),
                       .types = {.arena = &job->arena},
                       .evaluator = {.job = job, .is_wgpu = is_wgpu},
                       .is_wgpu = is_wgpu},
            *c = &checker;
    c->syntax = wgsl_parse_syntax(job, source, is_wgpu);
    c->missing_extensions = is_wgpu ? 0 : ~c->syntax.extensions & (uint32_t)low_bits(WGSL_NO_EXTENSION);
    c->module->is_wgpu = is_wgpu;
    c->module->enables_f16 = c->syntax.extensions >> WGSL_ENABLE_F16 & 1;
    c->module->global_count = c->syntax.decls.count;

    check_declarations(c);
    put_callees_first(c);
    job_require_no_errors(job);
    check_entry_points(c);
    if (c->has_pointer_parameters && !is_wgpu) check_aliasing(c);
    if (c->has_conditional_collective && !is_wgpu) check_uniformity(c);
    job_require_no_errors(job);
    c->module->type_count = WGSL_STATIC_TYPE_COUNT + c->types.types.count;
    return c->module;
}
