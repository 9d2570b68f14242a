/* small_stack KIB FILE: compiles, reflects and lists a shader on a thread with that much stack.
 * The exit status is the dxilc_status of the compile. */
#include "read_input.h"

#include <pthread.h>

/* A sanitiser pads every frame, so in its builds this shows only that the recursion is bounded. */
#ifdef DXILC_SEPARATE_BLOCKS
enum { PADDING = 16 };
#else
enum { PADDING = 1 };
#endif

static dxilc_status status;

static void *compile(void *path) {
    const dxilc_options options = {.size = sizeof options, .flags = DXILC_REFLECT, .output = DXILC_OUTPUT_TEXT};
    dxilc_bytes input = read_input(path);
    dxilc_result *result;
    dxilc_disassemble(input.data, input.size, NULL, &result);
    dxilc_result_free(result);
    status = dxilc_compile(input.data, input.size, &options, &result);
    if (result) (void)fputs(result->messages, stderr);
    dxilc_result_free(result);
    return NULL;
}

int main(int argc, char **argv) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (argc != 3 || pthread_attr_init(&attributes) ||
        pthread_attr_setstacksize(&attributes, strtoul(argv[1], NULL, 10) * 1024 * PADDING) ||
        pthread_create(&thread, &attributes, compile, argv[2]) || pthread_join(thread, NULL))
        abort();
    return (int)status;
}
