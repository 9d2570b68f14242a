#include "cli/claims.h"

#include "cli/platform.h"
#include "cli/support.h"
#include "cli/text_table.h"

#include <ctype.h>

const char *claim(const char *path, const char *input) {
    static TextTable owners;
    char *folded = format_text("%s", path);
    for (char *c = folded; *c; c++) *c = (char)tolower((unsigned char)*c);
    lock();
    TextEntry *entry = text_entry(&owners, folded);
    const char *owner = entry->pointer;
    if (!owner) entry->pointer = input;
    unlock();
    return owner;
}
