#include "cli/text_table.h"

#include "cli/support.h"

#include <stdlib.h>
#include <string.h>

TextEntry *text_entry(TextTable *table, char *key) {
    uint32_t hash = 0;
    for (const char *c = key; *c; c++) hash = 31 * hash + (unsigned char)*c;
    TextEntry **slot = &table->buckets[hash % COUNT(table->buckets)];
    while (*slot && strcmp((*slot)->key, key) != 0) slot = &(*slot)->next;
    if (*slot) {
        free(key);
    } else {
        *slot = reallocate(NULL, sizeof **slot);
        **slot = (TextEntry){.key = key};
    }
    return *slot;
}
