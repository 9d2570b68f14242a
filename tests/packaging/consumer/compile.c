/* Compiles standard input to standard output. */
#include <dxilc/dxilc.h>
#include <stdio.h>

/* The library has a function of this name inside it, which must not clash with ours. */
int optimise(void) { return 0; }

int main(void) {
    static char source[4096];
    size_t size = fread(source, 1, sizeof source, stdin);
    dxilc_result *result;
    dxilc_status status = dxilc_compile(source, size, NULL, &result);
    if (status == DXILC_OK) (void)fwrite(result->data, 1, result->size, stdout);
    if (result) (void)fputs(result->messages, stderr);
    dxilc_result_free(result);
    return (int)status + optimise();
}
