/* The manifest makes UTF-8 the program's code page, so the narrow functions take any path. */
#include "cli/platform.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static UINT console_code_page;

static void restore_console(void) { SetConsoleOutputCP(console_code_page); }

void platform_start(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    if (!GetConsoleMode(console, &mode)) return;
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

bool is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE), &mode);
}

double clock_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

static bool write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool written = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

bool replace_file(const char *path, const void *data, size_t size) {
    if (!_stricmp(path, "NUL")) return true;
    size_t room = strlen(path) + 32;
    char *temporary = malloc(room);
    if (!temporary) return false;
    snprintf(temporary, room, "%s.%lu.tmp", path, GetCurrentProcessId());
    errno = EACCES; /* stands for a failed move, which sets none */
    bool done = write_file(temporary, data, size) && MoveFileExA(temporary, path, MOVEFILE_REPLACE_EXISTING);
    if (!done) DeleteFileA(temporary);
    free(temporary);
    return done;
}

bool make_directory(const char *path) { return _mkdir(path) == 0 || errno == EEXIST; }

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool known = GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return known;
}

bool is_same_file(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION x, y;
    return identify(a, &x) && identify(b, &y) && x.dwVolumeSerialNumber == y.dwVolumeSerialNumber &&
           x.nFileIndexHigh == y.nFileIndexHigh && x.nFileIndexLow == y.nFileIndexLow;
}

uint32_t processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static DWORD WINAPI thread_main(void *data) {
    const ThreadWork *work = data;
    work->function(work->data);
    return 0;
}

void run_on_threads(uint32_t count, ThreadWork work) {
    HANDLE threads[MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < count && started + 1 < MAX_THREADS &&
           (threads[started] = CreateThread(NULL, 0, thread_main, &work, 0, NULL)))
        started++;
    thread_main(&work);
    while (started) {
        WaitForSingleObject(threads[--started], INFINITE);
        CloseHandle(threads[started]);
    }
}

static SRWLOCK mutex = SRWLOCK_INIT;

void lock(void) { AcquireSRWLockExclusive(&mutex); }
void unlock(void) { ReleaseSRWLockExclusive(&mutex); }
