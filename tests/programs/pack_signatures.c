/* Packs signatures through the public call. Each input line is
 *     STAGE KIND FLAGS PACKING, then SEMANTIC TYPE ROWS COLUMNS INTERPOLATION STREAM for each element
 * and its output line is ROW,COLUMN for each element, or "error: " and the message. */
#include "dxilc/builder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ELEMENTS = 256 };

static uint32_t number_in(const char *word) { return word ? (uint32_t)strtoul(word, NULL, 10) : 0; }
static uint32_t next_number(void) { return number_in(strtok(NULL, " \r\n")); }

static void pack_line(char *line) {
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    dxilc_element elements[MAX_ELEMENTS] = {0};
    uint32_t stage = number_in(strtok(line, " ")), kind = next_number(), flags = next_number(), count = 0;
    options.packing = next_number();
    for (const char *semantic; count < MAX_ELEMENTS && (semantic = strtok(NULL, " \r\n")) != NULL; count++) {
        elements[count].semantic = semantic;
        elements[count].type = next_number();
        elements[count].rows = next_number();
        elements[count].columns = next_number();
        elements[count].interpolation = next_number();
        elements[count].stream = next_number();
    }
    dxilc_result *result;
    if (dxilc_pack_signature(stage, kind, elements, count, flags, &options, &result) == DXILC_OK) {
        for (uint32_t i = 0; i < count; i++) printf("%d,%d ", elements[i].row, elements[i].column);
        printf("\n");
    } else {
        printf("error: %s\n", result ? result->diagnostics[0].message : "no memory");
    }
    dxilc_result_free(result);
}

int main(void) {
    static char line[1 << 15];
    while (fgets(line, sizeof line, stdin)) pack_line(line);
    return 0;
}
