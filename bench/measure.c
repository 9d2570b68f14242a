/* measure FILE ENTRY THREADS: compiles a file again and again, and prints what that cost as JSON.
 * An empty ENTRY picks the only one. */
#define _DEFAULT_SOURCE /* NOLINT: the C library asks for this name */
#include <dxilc/dxilc.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { MOST_THREADS = 64, LARGEST_FILE = 256 << 20 };
static const double SECONDS_TO_RUN = 0.25;

typedef struct {
    const void *source;
    size_t size;
    dxilc_options options;
    double shortest, per_second;
} Work;

/* Each block is mapped afresh, so that the system can tell which of its pages were touched. */
typedef struct {
    size_t held, peak, touched;
} Heap;

typedef union {
    size_t size;
    max_align_t alignment;
} BlockHeader;

static void *counted_allocate(void *user, size_t size) {
    Heap *heap = user;
    size += sizeof(BlockHeader);
    BlockHeader *header = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (header == MAP_FAILED) return NULL;
    header->size = size;
    heap->held += size;
    if (heap->held > heap->peak) heap->peak = heap->held;
    return header + 1;
}

static void counted_release(void *user, void *block) {
    Heap *heap = user;
    BlockHeader *header = (BlockHeader *)block - 1;
    size_t size = header->size, page = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t at = 0; at < size; at += page) {
        unsigned char resident = 0;
        if (!mincore((char *)header + at, 1, &resident) && resident & 1) heap->touched += page;
    }
    heap->held -= size;
    munmap(header, size);
}

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static dxilc_status compile(const Work *work) {
    dxilc_result *result;
    dxilc_status status = dxilc_compile(work->source, work->size, &work->options, &result);
    dxilc_result_free(result);
    return status;
}

static void *repeat(void *data) {
    Work *work = data;
    double start = seconds(CLOCK_MONOTONIC), elapsed = 0;
    for (int rounds = 1; elapsed < SECONDS_TO_RUN; rounds++) {
        double before = seconds(CLOCK_THREAD_CPUTIME_ID);
        compile(work);
        double took = seconds(CLOCK_THREAD_CPUTIME_ID) - before;
        if (rounds == 1 || took < work->shortest) work->shortest = took;
        elapsed = seconds(CLOCK_MONOTONIC) - start;
        work->per_second = rounds / elapsed;
    }
    return NULL;
}

static void report(Work work, long thread_count) {
    Heap heap = {0};
    Work counted = work, copies[MOST_THREADS];
    counted.options.allocator = (dxilc_allocator){counted_allocate, counted_release, &heap};
    dxilc_status status = compile(&counted);
    pthread_t threads[MOST_THREADS];
    for (long i = 0; i < thread_count; i++) {
        copies[i] = work;
        if (pthread_create(&threads[i], NULL, repeat, &copies[i])) abort();
    }
    double per_second = 0;
    for (long i = 0; i < thread_count; i++) {
        pthread_join(threads[i], NULL);
        per_second += copies[i].per_second;
    }
    printf("{\"status\": %d, \"seconds\": %g, \"heap\": %zu, \"touched\": %zu, \"per_second\": %g}\n", (int)status,
           copies[0].shortest, heap.peak, heap.touched, per_second);
}

int main(int argc, char **argv) {
    long thread_count = argc == 4 ? strtol(argv[3], NULL, 10) : 0;
    FILE *file = thread_count >= 1 && thread_count <= MOST_THREADS ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        (void)fputs("usage: measure FILE ENTRY THREADS\n", stderr);
        return 2;
    }
    static char source[LARGEST_FILE];
    Work work = {.source = source, .size = fread(source, 1, sizeof source, file), .options = DXILC_DEFAULT_OPTIONS};
    (void)fclose(file);
    work.options.entry_point = *argv[2] ? argv[2] : NULL;
    report(work, thread_count);
    return 0;
}
