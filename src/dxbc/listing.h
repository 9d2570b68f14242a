/* The pieces of FXC's listing. Its spelling and spacing are kept, oddities included, since tools compare listings. */
#ifndef DXILC_DXBC_LISTING_H
#define DXILC_DXBC_LISTING_H

#include "base/buffer.h"
#include "dxbc/rdef.h"

typedef struct {
    Job *job;
    const DxbcProgram *program;
    Buffer out;
} Listing;

/* How a literal's bits are best shown. */
typedef enum { LITERAL_GUESS, LITERAL_FLOAT, LITERAL_INT, LITERAL_UINT, LITERAL_BITS } LiteralStyle;

/* Word `position` of a list that commas separate; empty past its end. */
Str listing_pick(const char *list, uint32_t position);
static inline void list_word(Listing *l, const char *list, uint32_t position) {
    buffer_str(&l->out, listing_pick(list, position));
}

/* A name from the file, with its control characters replaced, so that it stays on its line. */
Str listing_name(Listing *l, Str name);

/* A word of the STAT part; 0 if the program lacks it. */
enum { STATISTIC_SLOTS = 0, STATISTIC_SAMPLE_FREQUENCY = 28, STATISTIC_DOMAIN = 33 };
uint32_t listing_statistic(const Listing *l, size_t position);

#define RETURN_TYPE_NAMES ",unorm,snorm,sint,uint,float,mixed,double,<continued>,<unused>"

void list_resources(Listing *l, Rdef *rdef);
void list_header(Listing *l);
void list_literal(Listing *l, uint32_t bits, LiteralStyle style);
void list_operand(Listing *l, const DxbcInst *inst, unsigned position);
void list_dimension(Listing *l, uint32_t dimension);
void list_return_types(Listing *l, uint32_t types);
void list_declaration(Listing *l, const DxbcInst *inst);

#endif
