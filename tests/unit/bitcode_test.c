/* Modules to bitcode and back, compared through their listings. */
#include "in_job.h"

#include "bitcode/bit_reader.h"
#include "bitcode/bit_writer.h"
#include "bitcode/bitcode.h"
#include "disasm/disasm.h"
#include "ir/builder.h"
#include "opt/opt.h"

static const char *listing_of(const Module *m) {
    Buffer out = {.arena = m->arena};
    disasm_module(&out, m);
    return buffer_to_str(&out).data;
}

static Builder *begin(Module *m, Str name) {
    TypeId type = type_function(&m->types, TY_VOID, (TypeId[]){TY_I32}, 1, 0);
    return ir_begin_function(m, ir_add_function(m, name, type));
}

static void end(Builder *b) {
    ir_return(b, 0);
    ir_end_function(b);
}

static Value add_array(Module *m, Str name, TypeId element, uint32_t space) {
    Global *global = ir_add_global(m, name, type_array(&m->types, element, 4), space);
    global->symbol.pinned = true;
    global->initialiser = ir_undef(m, global->type);
    return global->symbol.value;
}

static void emit_loop(Builder *b, Value shared, Value limit) {
    Module *m = b->m;
    Var counter = ir_new_var(b, TY_I32);
    BlockId body = ir_new_block(b), odd = ir_new_block(b), next = ir_new_block(b), done = ir_new_block(b);
    BlockId header = ir_begin_loop(b);
    Value i = ir_read(b, counter), slot = ir_element(b, shared, i);
    ir_branch(b, ir_compare(b, ICMP_SLT, i, limit), body, done);
    ir_start_block(b, body);
    ir_switch(b, ir_atomic_rmw(b, RMW_UMAX, slot, i), next, (Value[]){ir_i32(m, UINT32_MAX)}, &odd, 1);
    ir_start_block(b, odd);
    ir_compare_exchange(b, slot, i, ir_i32(m, 0x80000000));
    ir_start_block(b, next);
    ir_write(b, counter, ir_add(b, i, ir_i32(m, 1)));
    ir_jump(b, header);
    ir_end_loop(b);
    ir_start_block(b, done);
}

static void emit_arithmetic(Builder *b, Value doubles, Value n) {
    Module *m = b->m;
    Value half = ir_cast(b, OP_SITOFP, n, TY_F16);
    half = ir_dx1(b, DX_Sin, ir_fmul(b, half, ir_float(m, TY_F16, -0.1)));
    ir_mark_precise(b, half);
    Value wide = ir_cast(b, OP_FPEXT, half, TY_F64), tiny = ir_const(m, TY_F64, 1);
    ir_store(b, ir_element(b, doubles, n), ir_select(b, ir_compare(b, FCMP_UNE, wide, tiny), wide, tiny));
}

/* Two functions and some metadata share a constant address, which each function must define for itself. */
static Module *sample(Job *job) {
    Module *m = ir_new_module(job);
    Value shared = add_array(m, STR("shared \"one\""), TY_I32, SPACE_GROUPSHARED), address = 0;
    Value doubles = add_array(m, STR("doubles"), TY_F64, SPACE_PRIVATE);
    for (int i = 0; i < 2; i++) {
        Builder *b = begin(m, i ? STR("second") : STR("first"));
        Value parameter = b->function->first_parameter;
        ir_store(b, address = ir_element(b, shared, ir_i32(m, 2)), parameter);
        i ? emit_arithmetic(b, doubles, parameter) : emit_loop(b, shared, parameter);
        end(b);
    }
    optimise(m);
    MdId operands[3] = {md_string(&m->metadata, STR("caf\xC3\xA9\n"))};
    operands[2] = md_value(&m->metadata, address);
    MdId tuple = md_tuple(&m->metadata, operands, 3);
    md_add_named(&m->metadata, STR("notes"), &tuple, 1);
    return m;
}

static void what_is_written_is_read(Job *job) {
    Module *built = sample(job), *read = bitcode_read(job, bitcode_write(built).bytes, 0);
    Module *read_again = bitcode_read(job, bitcode_write(read).bytes, 0);
    const char *code = listing_of(built);
    size_t before_metadata = (size_t)(strstr(code, "dx.precise") - code); /* reading renumbers metadata */
    assert_memory_equal(listing_of(read), code, before_metadata);
    assert_string_equal(listing_of(read_again), listing_of(read));
}

static void the_listing_is_llvm_assembly(Job *job) {
    static const char *const fragments[] = {
        "@\"shared \\22one\\22\" = addrspace(3) global [4 x i32] undef",
        "define void @first(i32",
        "getelementptr inbounds ([4 x i32], [4 x i32] addrspace(3)* @\"shared \\22one\\22\", i32 0, i32 2), align 4",
        "= phi i32 [ 0, %",
        "atomicrmw umax i32 addrspace(3)*",
        "i32 -2147483648 seq_cst seq_cst",
        "fmul half",
        "0xHAE66",
        "@dx.op.unary.f16(i32 13, half",
        "; Sin",
        "fcmp fast une double",
        "0x0000000000000001",
        "!\"caf\\C3\\A9\\0A\", null, i32 addrspace(3)* getelementptr",
    };
    const char *listing = listing_of(bitcode_read(job, bitcode_write(sample(job)).bytes, 0));
    for (size_t i = 0; i < COUNT(fragments); i++)
        if (!strstr(listing, fragments[i])) fail_msg("no %s in\n%s", fragments[i], listing);
}

static uint32_t count_addresses(BitBlock *block) {
    Record record;
    BitBlock inner;
    uint32_t count = 0;
    for (Found found; (found = bits_next(block, &record, &inner)) != FOUND_END;)
        while (found == FOUND_BLOCK && inner.id == BLOCK_CONSTANTS && bits_next_record(&inner, &record))
            count += record.code == CONSTANT_INBOUNDS_GEP;
    return count;
}

static void functions_define_their_constant_addresses(Job *job) {
    BitReader reader;
    BitBlock module = bits_open(&reader, job, bitcode_write(sample(job)).bytes, 0), inner;
    Record record;
    uint32_t functions = 0;
    for (Found found; (found = bits_next(&module, &record, &inner)) != FOUND_END;) {
        if (found != FOUND_BLOCK || inner.id != BLOCK_FUNCTION) continue;
        assert_int_equal(count_addresses(&inner), 1);
        functions++;
    }
    assert_int_equal(functions, 2);
}

static void an_open_constant_can_be_set(Job *job) {
    static const int32_t values[] = {0, -1, 63, 64, INT32_MAX, INT32_MIN};
    Module *m = ir_new_module(job);
    Builder *b = begin(m, STR("main"));
    Value open = ir_add_value(m, (Inst){.op = OP_OPEN_CONST, .type = TY_I32, .aux = 9, .bits = 5}, NO_SPAN);
    IR_DX(b, DX_Barrier, TY_VOID, open);
    end(b);
    Bitcode bitcode = bitcode_write(m);
    assert_true(bitcode.site_count == 1 && bitcode.sites->key == 9);
    for (size_t i = 0; i < COUNT(values); i++) {
        bitcode_patch((uint8_t *)bitcode.bytes.data, bitcode.sites->bit, (uint32_t)values[i]);
        Str call = str_format(m->arena, "(i32 80, i32 %d)", values[i]);
        assert_non_null(strstr(listing_of(bitcode_read(job, bitcode.bytes, 0)), call.data));
    }
}

static void read_list_and_write(Job *job, void *bitcode) {
    Module *m = bitcode_read(job, *(Bytes *)bitcode, 0);
    listing_of(m);
    bitcode_write(m);
}

static bool survives(Bytes bitcode) {
    Job job = {0};
    JobStatus status = job_run(&job, read_list_and_write, &bitcode);
    assert_true(status == JOB_OK || ((status == JOB_BAD_INPUT || status == JOB_UNSUPPORTED) && job.diagnostics.count));
    assert_in_range(job.arena.reserved, 0, 1 << 20);
    arena_release(&job.arena);
    return status == JOB_OK;
}

static void damage_is_read_or_refused_in_little_memory(Job *job) {
    Bytes whole = bitcode_write(sample(job)).bytes;
    uint8_t *bytes = (uint8_t *)whole.data;
    size_t survivors = 0;
    for (size_t size = 0; size < whole.size; size++) assert_false(survives((Bytes){bytes, size}));
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        survivors += survives(whole);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_in_range(survivors, 1, 8 * whole.size - 1);
}

/* A module with one value, and one record in its block of use orders. */
static Bytes with_use_order(Job *job, unsigned code, const uint64_t *fields, size_t count) {
    BitWriter w;
    bits_start(&w, &job->arena, 256, (uint32_t[WIDTH_COUNT]){0});
    OpenBlock file = bits_enter_block(&w, BLOCK_MODULE);
    bits_record(&w, PLAIN(MODULE_VERSION), (uint64_t[]){VERSION_WITH_RELATIVE_OPERANDS}, 1);
    OpenBlock module = bits_enter_block(&w, BLOCK_CONSTANTS);
    bits_record(&w, PLAIN(CONSTANT_NULL), NULL, 0);
    bits_leave_block(&w, module);
    module = bits_enter_block(&w, BLOCK_USE_ORDER);
    bits_record(&w, PLAIN(code), fields, count);
    bits_leave_block(&w, module);
    bits_leave_block(&w, file);
    return bits_finish(&w);
}

static void a_damaged_use_order_is_refused(Job *job) {
    assert_true(survives(with_use_order(job, USE_ORDER_OF_VALUE, (uint64_t[]){1, 0, 0}, 3)));
    assert_false(survives(with_use_order(job, USE_ORDER_OF_VALUE, (uint64_t[]){0, 0}, 2)));
    assert_false(survives(with_use_order(job, USE_ORDER_OF_VALUE, (uint64_t[]){1, 0, 1}, 3)));
    assert_false(survives(with_use_order(job, USE_ORDER_OF_BLOCK, (uint64_t[]){1, 0, 0}, 3)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_JOB(what_is_written_is_read),
        TEST_IN_JOB(the_listing_is_llvm_assembly),
        TEST_IN_JOB(functions_define_their_constant_addresses),
        TEST_IN_JOB(an_open_constant_can_be_set),
        TEST_IN_JOB(damage_is_read_or_refused_in_little_memory),
        TEST_IN_JOB(a_damaged_use_order_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
