#include "cli/claims.h"

#include "cli/platform.h"
#include "cli/support.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Claim {
    struct Claim *next;
    char *path;
    const char *input;
} Claim;

const char *claim(const char *path, const char *input) {
    static Claim *buckets[1 << 14];
    char *folded = format_text("%s", path);
    uint32_t hash = 0;
    for (char *c = folded; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
        hash = 31 * hash + (unsigned char)*c;
    }
    lock();
    Claim **slot = &buckets[hash % COUNT(buckets)];
    while (*slot && strcmp((*slot)->path, folded) != 0) slot = &(*slot)->next;
    const char *owner = *slot ? (*slot)->input : NULL;
    if (owner) {
        free(folded);
    } else {
        *slot = reallocate(NULL, sizeof **slot);
        **slot = (Claim){NULL, folded, input};
    }
    unlock();
    return owner;
}
