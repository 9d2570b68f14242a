/* share_module FILE...: parses each file once, and has several threads compile all its entry points at the same time.
 * They must all get the same answers. Prints how many containers each thread made. ThreadSanitizer finds the rest. */
#include "base/str.h"
#include "read_input.h"

#include <pthread.h>

enum { THREADS = 4 };

typedef struct {
    const dxilc_module *module;
    uint64_t digest;
    unsigned containers;
} Work;

static void take(Work *work, dxilc_result *result) {
    work->digest = hash_mix(work->digest, str_hash((Str){(const char *)result->data, (uint32_t)result->size}));
    work->digest = hash_mix(work->digest, str_hash(str_from(result->messages)));
    work->containers += result->size != 0;
    dxilc_result_free(result);
}

static void *compile_all(void *data) {
    static const uint32_t flags[] = {0, DXILC_REFLECT | DXILC_OPEN_ALL_OVERRIDES | DXILC_GENERATE_ROOT_SIGNATURE};
    Work *work = data;
    size_t count;
    const dxilc_entry_point *entries = dxilc_module_entry_points(work->module, &count);
    for (size_t i = 0; i / COUNT(flags) < count; i++) {
        const dxilc_entry_point *entry = &entries[i / COUNT(flags)];
        dxilc_options options = DXILC_DEFAULT_OPTIONS;
        options.entry_point = count > 1 ? entry->name : NULL;
        options.stage = entry->stage;
        options.flags = flags[i % COUNT(flags)];
        dxilc_result *result;
        dxilc_module_check(work->module, &options, &result);
        take(work, result);
        dxilc_module_compile(work->module, &options, &result);
        take(work, result);
    }
    return NULL;
}

/* The threads go first, so that anything which a module worked out on first use would be raced for. */
static bool threads_agree(Work *alone) {
    Work shared[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        shared[i] = *alone;
        if (pthread_create(&threads[i], NULL, compile_all, &shared[i])) abort();
    }
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    compile_all(alone);
    bool agree = true;
    for (int i = 0; i < THREADS; i++) agree &= shared[i].digest == alone->digest;
    return agree;
}

int main(int argc, char **argv) {
    const dxilc_options options = {.size = sizeof options, .dialect = DXILC_DIALECT_WGPU};
    Work work = {0};
    for (int i = 1; i < argc; i++) {
        dxilc_bytes input = read_input(argv[i]);
        dxilc_module *module;
        dxilc_result *result;
        dxilc_parse(input.data, input.size, &options, &module, &result);
        dxilc_result_free(result);
        work.module = module;
        if (module && !threads_agree(&work)) {
            (void)fprintf(stderr, "%s: the threads got different answers\n", argv[i]);
            return 1;
        }
        dxilc_module_free(module);
    }
    printf("%u\n", work.containers);
    return 0;
}
