#include "cli/files.h"

#include "cli/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

/* Reading stops just past the library's limit, which then refuses the input; so an endless one ends too. */
enum { FIRST_READ_SIZE = 64 << 10, MOST_BYTES_READ = (256 << 20) + 1 };

bool is_standard_stream(const char *path) { return !strcmp(path, "-"); }

const char *name_of_input(const char *path) { return is_standard_stream(path) ? "stdin" : path; }

static dxilc_bytes read_stream(FILE *stream) {
    char *data = NULL;
    size_t size = 0, room = 0;
    while (size == room && size < MOST_BYTES_READ) {
        room = room ? 2 * room : FIRST_READ_SIZE;
        if (room > MOST_BYTES_READ) room = MOST_BYTES_READ;
        data = reallocate(data, room + 1);
        size += fread(data + size, 1, room - size, stream);
    }
    data[size] = 0;
    return (dxilc_bytes){data, size};
}

dxilc_bytes read_file(const char *path) {
    FILE *stream = is_standard_stream(path) ? stdin : fopen(path, "rb");
    dxilc_bytes file = stream ? read_stream(stream) : (dxilc_bytes){0};
    if (!stream || ferror(stream)) {
        complain("cannot read '%s': %s", name_of_input(path), strerror(errno));
        free_file(file);
        file = (dxilc_bytes){0};
    }
    if (stream && stream != stdin) (void)fclose(stream);
    return file;
}

void free_file(dxilc_bytes file) { free((void *)file.data); }

ExitStatus write_file(const char *path, const void *data, size_t size) {
    if (!is_standard_stream(path))
        return replace_file(path, data, size) ? EXIT_DONE : complain("cannot write '%s': %s", path, strerror(errno));
    bool written = fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0;
    return written ? EXIT_DONE : complain("cannot write to standard output: %s", strerror(errno));
}

ExitStatus create_directory(const char *path) {
    for (size_t end = strcspn(path, SEPARATORS); path[end]; end += 1 + strcspn(path + end + 1, SEPARATORS)) {
        char *parent = format_text("%.*s", (int)end, path);
        make_directory(parent); /* a failure that matters shows again below */
        free(parent);
    }
    return make_directory(path) ? EXIT_DONE : complain("cannot create the folder '%s': %s", path, strerror(errno));
}

const char *file_name_of(const char *path) {
    const char *name = name_of_input(path);
    for (const char *separator; (separator = strpbrk(name, SEPARATORS));) name = separator + 1;
    return name;
}

char *stem_of(const char *path) {
    const char *name = file_name_of(path), *dot = strrchr(name, '.');
    return format_text("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
}
