/* The hash table of WGSL's predeclared words is data, so that no compile pays to build it. This keeps it true. */
#include "wgsl/lexer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static uint32_t hash_of(const WgslWord *word) {
    uint8_t padded[WGSL_NAME_SIZE + 8] = {0};
    memcpy(padded, word->text, sizeof word->text);
    return wgsl_hash_name(padded, (uint32_t)strlen(word->text));
}

static void print_word_slots(void) {
    static uint16_t slots[WGSL_WORD_SLOT_COUNT];
    for (uint32_t i = 1; i < wgsl_word_count; i++) {
        uint32_t at = hash_of(&wgsl_words[i]);
        while (slots[at % WGSL_WORD_SLOT_COUNT]) at++;
        slots[at % WGSL_WORD_SLOT_COUNT] = (uint16_t)i;
    }
    printf("/* Indices into wgsl_words, by hash. `wgsl_words_test --print` makes this file. */\n");
    for (uint32_t i = 0; i < WGSL_WORD_SLOT_COUNT; i++) printf("%u,%c", slots[i], i % 32 == 31 ? '\n' : ' ');
}

static void finds_every_word(void **state) {
    (void)state;
    for (const WgslWord *word = wgsl_words + 1; word < wgsl_words + wgsl_word_count; word++)
        assert_ptr_equal(wgsl_find_word(str_from(word->text), hash_of(word)), word);
}

int main(int argc, char **argv) {
    if (argc == 2 && !strcmp(argv[1], "--print")) {
        print_word_slots();
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_every_word)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
