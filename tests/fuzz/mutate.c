/* Chooses a mutation for the input's language. One input in eight gets libFuzzer's own, which knows no structure. */
#include "mutate.h"

#include "container/container.h"

#include <dxilc/dxilc.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

uint64_t pick_number(Mutator *mutator, uint64_t old) {
    switch (pick(mutator, 6)) {
    case 0: return old + 1;
    case 1: return old - 1;
    case 2: return old ^ (uint64_t)1 << pick(mutator, 32);
    case 3: return ((uint64_t)1 << pick(mutator, 33)) - pick(mutator, 2);
    case 4: return pick(mutator, 5);
    default: return pick(mutator, 320);
    }
}

Bytes splice(Mutator *mutator, Bytes input, size_t start, size_t end, Bytes replacement) {
    size_t size = input.size - (end - start) + replacement.size;
    uint8_t *output = arena_alloc(&mutator->job.arena, size);
    memcpy(output, input.data, start);
    if (replacement.size) memcpy(output + start, replacement.data, replacement.size);
    memcpy(output + start + replacement.size, input.data + end, input.size - end);
    return (Bytes){output, size};
}

/* Changes bytes and keeps the size. */
static Bytes mutate_bytes(Mutator *mutator, Bytes input) {
    uint8_t *output = arena_copy(&mutator->job.arena, input.data, input.size);
    if (input.size) LLVMFuzzerMutate(output, input.size, input.size);
    return (Bytes){output, input.size};
}

static Bytes mutate_part(Mutator *mutator, const Container *container, const Part *part) {
    if (!pick(mutator, 5)) return mutate_bytes(mutator, part->data);
    if (part->tag == PART_SHEX || part->tag == PART_SHDR) return mutate_dxbc(mutator, part->data);
    if (part->tag != PART_DXIL) return mutate_word(mutator, part->data);
    Program program = program_read(&mutator->job, container, part);
    program.bitcode = mutate_module(mutator, program.bitcode);
    return program_write(&mutator->job.arena, program);
}

static Bytes mutate_container(Mutator *mutator, Bytes input) {
    Container container = container_read(&mutator->job, input);
    if (!container.count) return input;
    Part *parts = COPY_ARRAY(&mutator->job.arena, Part, container.parts, container.count);
    uint32_t chosen = pick(mutator, container.count);
    for (uint32_t i = 0; i < container.count; i++)
        if ((parts[i].tag == PART_DXIL || parts[i].tag == PART_SHEX || parts[i].tag == PART_SHDR) && pick(mutator, 5))
            chosen = i;
    parts[chosen].data = mutate_part(mutator, &container, &container.parts[chosen]);
    return container_write(&mutator->job, parts, container.count, SIGN_HASH).bytes;
}

typedef struct {
    Mutator mutator;
    Bytes input, output;
} Request;

static void mutate(Job *job, void *data) {
    (void)job;
    Request *request = data;
    Mutator *mutator = &request->mutator;
    if (!pick(mutator, 8)) return;
    switch (dxilc_language_of(request->input.data, request->input.size)) {
    case DXILC_LANGUAGE_WGSL: request->output = mutate_text(mutator, request->input); break;
    case DXILC_LANGUAGE_SPIRV: request->output = mutate_spirv(mutator, request->input); break;
    default: request->output = mutate_container(mutator, request->input);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Request request = {.mutator.random = hash_mix(0, seed), .input = {data, size}};
    job_run(&request.mutator.job, mutate, &request);
    Bytes output = request.output;
    bool fits = output.size && output.size <= max_size;
    if (fits) memmove(data, output.data, output.size);
    arena_release(&request.mutator.job.arena);
    return fits ? output.size : LLVMFuzzerMutate(data, size, max_size);
}
