#include "signature/grid.h"

enum { LINK_UP = 1, LINK_DOWN = 2 };
enum { RANK_ARBITRARY, RANK_SYSTEM_VALUE, RANK_GENERATED, RANK_COUNT };

Footprint grid_footprint(const SigElement *element, SigPoint point, bool native_16bit) {
    unsigned bits = component_bits(element->type);
    if (bits == 1 || (bits == 16 && !native_16bit)) bits = 32;
    return (Footprint){
        .rows = element->rows,
        .cols = element->cols,
        .as = (uint8_t)sig_interpretation(element->semantic, point, SIG_ANY_MODEL),
        .interpolation = element->interpolation,
        .bits = (uint8_t)(bits > 32 ? 0 : bits),
    };
}

static unsigned rank_of(Footprint f) {
    if (f.as == AS_SYSTEM_GENERATED) return RANK_GENERATED;
    return f.as == AS_ARBITRARY || f.as == AS_TARGET ? RANK_ARBITRARY : RANK_SYSTEM_VALUE;
}

/* Hardware reads these from fixed registers, so they cannot lie in a range that the shader indexes. */
static bool forbids_indexing(Footprint f) { return f.as == AS_SYSTEM_VALUE || f.as == AS_SYSTEM_GENERATED; }

static unsigned links_of(Footprint f, uint32_t row) { return (row ? LINK_UP : 0) | (row + 1 < f.rows ? LINK_DOWN : 0); }

static unsigned columns_of(Footprint f, int col) { return (unsigned)low_bits(f.cols) << col; }

static Conflict row_conflict(const SigRow *row, Footprint f, unsigned links) {
    if (row->links && forbids_indexing(f)) return CONFLICT_INDEXED;
    if (row->links_fixed && (links & ~row->links)) return CONFLICT_INDEXED;
    if (f.as == AS_TESS_FACTOR && (row->links & ~links)) return CONFLICT_INDEXED_TESS_FACTOR;
    if (row->interpolation && row->interpolation != f.interpolation) return CONFLICT_INTERPOLATION;
    if (row->bits && row->bits != f.bits) return CONFLICT_DATA_WIDTH;
    return CONFLICT_NONE;
}

static Conflict rows_conflict(const SigRow *first, Footprint f) {
    Conflict conflict = CONFLICT_NONE;
    for (uint32_t i = 0; i < f.rows && !conflict; i++) conflict = row_conflict(&first[i], f, links_of(f, i));
    return conflict;
}

/* The leftmost column at fault names the conflict. */
static Conflict columns_conflict(const SigRow *first, Footprint f, int col) {
    for (const SigRow *row = first; row < first + f.rows; row++) {
        unsigned blocked = (row->taken | row->barred[rank_of(f)]) & columns_of(f, col);
        if (blocked) return row->taken & blocked & (0u - blocked) ? CONFLICT_OVERLAP : CONFLICT_ORDER;
    }
    return CONFLICT_NONE;
}

Place grid_find(const SigRow *rows, uint32_t row_count, Place first, Footprint footprint) {
    if (footprint.rows > row_count) return NO_PLACE;
    for (int32_t row = first.row; row + footprint.rows <= row_count; row++) {
        if (rows[row].taken == 0xF || rows_conflict(&rows[row], footprint)) continue;
        for (int8_t col = first.col; col + footprint.cols <= 4; col++)
            if (!columns_conflict(&rows[row], footprint, col)) return (Place){row, col};
    }
    return NO_PLACE;
}

void grid_take(SigRow *rows, Place place, Footprint footprint) {
    unsigned own = columns_of(footprint, place.col), rank = rank_of(footprint);
    unsigned left = (unsigned)low_bits((unsigned)place.col), right = 0xF & ~(left | own);
    for (uint32_t i = 0; i < footprint.rows; i++) {
        SigRow *row = &rows[place.row + i];
        row->taken |= own;
        row->links |= links_of(footprint, i);
        row->links_fixed |= forbids_indexing(footprint) || footprint.as == AS_TESS_FACTOR;
        row->interpolation = footprint.interpolation;
        row->bits = footprint.bits;
        for (unsigned other = 0; other < RANK_COUNT; other++)
            if (other != rank) row->barred[other] |= other > rank ? left : right;
    }
}

Conflict sig_claim(SigGrid *grid, const SigElement *element) {
    Footprint footprint = grid_footprint(element, grid->point, grid->native_16bit);
    Place place = {element->start_row, element->start_col};
    if (place.row < 0 || place.row >= SIG_MAX_ROWS || footprint.rows > (uint32_t)(SIG_MAX_ROWS - place.row))
        return CONFLICT_OUTSIDE;
    Conflict conflict = rows_conflict(&grid->rows[place.row], footprint);
    if (conflict) return conflict;
    if (place.col < 0 || place.col + footprint.cols > 4) return CONFLICT_OUTSIDE;
    conflict = columns_conflict(&grid->rows[place.row], footprint, place.col);
    if (!conflict) grid_take(grid->rows, place, footprint);
    return conflict;
}
