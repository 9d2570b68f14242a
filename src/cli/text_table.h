/* A table from text to a record, which lasts for the whole run. All zero is empty. */
#ifndef DXILC_CLI_TEXT_TABLE_H
#define DXILC_CLI_TEXT_TABLE_H

#include <stddef.h>

typedef struct TextEntry {
    struct TextEntry *next;
    char *key;
    const void *pointer; /* these two are the caller's, and start as zero */
    size_t number;
} TextEntry;

typedef struct {
    TextEntry *buckets[1 << 14];
} TextTable;

/* Adds the entry if it is new. `key` is from format_text, and the table takes it over. */
TextEntry *text_entry(TextTable *table, char *key);

#endif
