#include "cli/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void platform_start(void) {}

bool is_terminal(FILE *stream) { return isatty(fileno(stream)); }

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool write_and_close(int file, const char *data, size_t size) {
    if (file < 0) return false;
    ssize_t written = 0;
    while (size && (written = write(file, data, size)) >= 0) {
        data += written;
        size -= (size_t)written;
    }
    return close(file) == 0 && written >= 0;
}

static bool write_beside_and_rename(const char *path, const struct stat *old, const void *data, size_t size) {
    size_t room = strlen(path) + 32;
    char *temporary = malloc(room);
    if (!temporary) return false;
    (void)snprintf(temporary, room, "%s.%ld.tmp", path, (long)getpid());
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file >= 0 && old) (void)fchmod(file, old->st_mode & 0777);
    bool done = write_and_close(file, data, size) && rename(temporary, path) == 0;
    int reason = errno;
    if (!done && file >= 0) unlink(temporary);
    free(temporary);
    errno = reason;
    return done;
}

bool replace_file(const char *path, const void *data, size_t size) {
    struct stat old;
    if (stat(path, &old) != 0) return write_beside_and_rename(path, NULL, data, size);
    /* A rename would put a file in the place of /dev/null or a pipe, and of a symbolic link rather than its target. */
    if (!S_ISREG(old.st_mode)) return write_and_close(open(path, O_WRONLY), data, size);
    if (access(path, W_OK) != 0) return false; /* a rename would not ask */
    char *target = realpath(path, NULL);
    bool done = target && write_beside_and_rename(target, &old, data, size);
    free(target);
    return done;
}

bool make_directory(const char *path) { return mkdir(path, 0777) == 0 || errno == EEXIST; }

bool is_same_file(const char *a, const char *b) {
    struct stat x, y;
    return stat(a, &x) == 0 && stat(b, &y) == 0 && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

uint32_t processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

static void *thread_main(void *data) {
    const ThreadWork *work = data;
    work->function(work->data);
    return NULL;
}

void run_on_threads(uint32_t count, ThreadWork work) {
    pthread_t threads[MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20); /* some C libraries give less than the library needs */
    uint32_t started = 0;
    while (started + 1 < count && started + 1 < MAX_THREADS &&
           pthread_create(&threads[started], &attributes, thread_main, &work) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    thread_main(&work);
    while (started) pthread_join(threads[--started], NULL);
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

void lock(void) { pthread_mutex_lock(&mutex); }
void unlock(void) { pthread_mutex_unlock(&mutex); }
