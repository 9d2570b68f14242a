/* The packers. Stages that are compiled apart link only if they agree on places, so these choose the ones DXC does. */
#include "signature/grid.h"

#include <stdlib.h>

typedef struct {
    SigElement *element;
    Footprint footprint;
} Item;

typedef struct {
    SigRow rows[SIG_MAX_ROWS];
    SigRow distances[SIG_DISTANCE_ROWS]; /* those two rows, wherever they end up */
    int32_t distance_row[SIG_DISTANCE_ROWS];
    uint32_t distance_row_count;
} Packer;

static void set_place(SigElement *element, Place place) {
    element->start_row = place.row;
    element->start_col = place.col;
}

static Place take_first(SigRow *rows, uint32_t row_count, Place from, Footprint footprint) {
    Place place = grid_find(rows, row_count, from, footprint);
    if (place.row != SIG_UNPLACED) grid_take(rows, place, footprint);
    return place;
}

/* Nothing but generated values may lie right of a tessellation factor, so arrays of them keep to the last column. */
static bool is_factor_array(Footprint f) { return f.as == AS_TESS_FACTOR && f.rows > 1; }

static void place_plainly(Packer *p, const Item *item) {
    Place from = {0, is_factor_array(item->footprint) ? 3 : 0};
    set_place(item->element, take_first(p->rows, SIG_MAX_ROWS, from, item->footprint));
}

/* The prefix-stable packer cannot see which distances follow, so it keeps whole rows for them. */
static bool reserve_distance_rows(Packer *p, Footprint f, uint32_t wanted) {
    bool is_array = f.rows > 1;
    uint32_t reserved = p->distance_row_count;
    if (wanted <= reserved) return !is_array || p->distance_row[1] == p->distance_row[0] + 1;
    Place from = {is_array && reserved ? p->distance_row[0] + 1 : 0, 0};
    f.rows = wanted - reserved;
    f.cols = 4;
    Place place = take_first(p->rows, SIG_MAX_ROWS, from, f);
    if (place.row == SIG_UNPLACED || (from.row && place.row != from.row)) return false;
    while (p->distance_row_count < wanted) p->distance_row[p->distance_row_count++] = place.row++;
    return true;
}

static void place_distance_stably(Packer *p, const Item *item) {
    Footprint f = item->footprint;
    Place within = grid_find(p->distances, SIG_DISTANCE_ROWS, (Place){0}, f);
    if (within.row == SIG_UNPLACED || !reserve_distance_rows(p, f, within.row + f.rows)) return;
    grid_take(p->distances, within, f);
    set_place(item->element, (Place){p->distance_row[within.row], within.col});
}

static void pack_stably(Packer *p, const Item *items, uint32_t count) {
    for (const Item *item = items; item < items + count; item++) {
        if (item->footprint.as == AS_CLIP_CULL)
            place_distance_stably(p, item);
        else
            place_plainly(p, item);
    }
}

/* Packs the distances into two rows, then finds room for each row's run of them in one piece. */
static void place_single_row_distances(Packer *p, const Item *items, uint32_t count) {
    Footprint runs[SIG_DISTANCE_ROWS] = {{0}};
    for (const Item *item = items; item < items + count; item++) {
        Place within = take_first(p->distances, SIG_DISTANCE_ROWS, (Place){0}, item->footprint);
        set_place(item->element, within);
        if (within.row == SIG_UNPLACED) continue;
        if (runs[within.row].cols)
            runs[within.row].cols += item->footprint.cols;
        else
            runs[within.row] = item->footprint;
    }
    Place starts[SIG_DISTANCE_ROWS] = {NO_PLACE, NO_PLACE};
    for (unsigned i = 0; i < SIG_DISTANCE_ROWS && runs[i].cols; i++)
        starts[i] = take_first(p->rows, SIG_MAX_ROWS, (Place){0}, runs[i]);
    for (const Item *item = items; item < items + count; item++) {
        if (!sig_is_placed(item->element)) continue;
        Place place = item->element->start_row ? starts[1] : starts[0];
        if (place.row != SIG_UNPLACED) place.col += item->element->start_col;
        set_place(item->element, place);
    }
}

static bool try_distances_at(Packer *p, const Item *items, uint32_t count, int32_t row) {
    memcpy(p->distances, &p->rows[row], sizeof p->distances);
    for (const Item *item = items; item < items + count; item++) {
        Place within = take_first(p->distances, SIG_DISTANCE_ROWS, (Place){0}, item->footprint);
        if (within.row == SIG_UNPLACED) return false;
        set_place(item->element, (Place){row + within.row, within.col});
    }
    memcpy(&p->rows[row], p->distances, sizeof p->distances);
    return true;
}

static void place_distances(Packer *p, const Item *items, uint32_t count) {
    bool has_array = false;
    for (uint32_t i = 0; i < count; i++) has_array |= items[i].footprint.rows > 1;
    if (!has_array) {
        place_single_row_distances(p, items, count);
        return;
    }
    for (int32_t row = 0; row + SIG_DISTANCE_ROWS <= SIG_MAX_ROWS; row++)
        if (try_distances_at(p, items, count, row)) return;
    for (uint32_t i = 0; i < count; i++) set_place(items[i].element, NO_PLACE);
}

typedef enum { TURN_WHOLE_ROWS, TURN_FACTOR_ARRAYS, TURN_ARBITRARY, TURN_SYSTEM, TURN_DISTANCES, TURN_GENERATED } Turn;

static Turn turn_of(Footprint f) {
    if (f.as == AS_CLIP_CULL) return TURN_DISTANCES;
    if (f.as == AS_SYSTEM_GENERATED) return TURN_GENERATED;
    if (f.as == AS_TESS_FACTOR) return is_factor_array(f) ? TURN_FACTOR_ARRAYS : TURN_SYSTEM;
    if (f.cols == 4) return TURN_WHOLE_ROWS;
    return f.as == AS_ARBITRARY ? TURN_ARBITRARY : TURN_SYSTEM;
}

/* Within a turn: by interpolation, then the tallest, then the widest. */
static uint64_t sort_key(Footprint f) {
    return (uint64_t)turn_of(f) << 48 | (uint64_t)f.interpolation << 40 | (uint64_t)~f.rows << 8 | (uint8_t)~f.cols;
}

static int compare_items(const void *left, const void *right) {
    const Item *a = left, *b = right;
    uint64_t x = sort_key(a->footprint), y = sort_key(b->footprint);
    if (x != y) return x < y ? -1 : 1;
    return (a->element > b->element) - (a->element < b->element);
}

static void pack_optimised(Packer *p, Item *items, uint32_t count) {
    qsort(items, count, sizeof *items, compare_items);
    for (uint32_t i = 0; i < count;) {
        uint32_t distances = 0;
        while (i + distances < count && items[i + distances].footprint.as == AS_CLIP_CULL) distances++;
        if (distances)
            place_distances(p, &items[i], distances);
        else
            place_plainly(p, &items[i]);
        i += MAX(distances, 1);
    }
}

/* Vertex attributes have rows of their own, and a target's row is its index. */
static void place_unshared(const Item *items, uint32_t count, Packing packing) {
    uint64_t next = 0, limit = packing == PACKING_TARGET ? SIG_MAX_TARGETS : SIG_MAX_ROWS;
    for (const Item *item = items; item < items + count; item++) {
        uint64_t row = packing == PACKING_TARGET ? item->element->index : next;
        next = row + item->footprint.rows;
        if (next <= limit) set_place(item->element, (Place){(int32_t)row, 0});
    }
}

static void pack_stream(Item *items, uint32_t count, Packing packing, PackStrategy strategy) {
    if (packing == PACKING_INPUT_ASSEMBLER || packing == PACKING_TARGET) {
        place_unshared(items, count, packing);
        return;
    }
    Packer packer = {0};
    if (strategy == PACK_OPTIMISED)
        pack_optimised(&packer, items, count);
    else
        pack_stably(&packer, items, count);
}

const SigElement *sig_pack(Arena *arena, Signature *signature, PackStrategy strategy, bool native_16bit) {
    Item *items = NEW_UNINITIALISED(arena, Item, signature->count);
    unsigned streams = 0;
    VEC_EACH (SigElement, element, signature) {
        set_place(element, NO_PLACE);
        if (element->stream < SIG_MAX_STREAMS) streams |= 1u << element->stream;
    }
    for (unsigned stream = 0; streams >> stream; stream++) {
        uint32_t count = 0;
        VEC_EACH (SigElement, element, signature) {
            if (element->stream != stream) continue;
            items[count] = (Item){element, grid_footprint(element, signature->point, native_16bit)};
            count += element->rows && element->cols && sig_needs_place(items[count].footprint.as);
        }
        pack_stream(items, count, sig_point_info(signature->point)->packing, strategy);
    }
    VEC_EACH (const SigElement, element, signature) {
        if (sig_is_placed(element)) continue;
        if (sig_needs_place(sig_interpretation(element->semantic, signature->point, SIG_ANY_MODEL))) return element;
    }
    return NULL;
}

uint32_t sig_rows_used(const Signature *signature, unsigned stream) {
    uint32_t used = 0;
    VEC_EACH (const SigElement, element, signature) {
        if (element->stream == stream && sig_is_placed(element)) used = MAX(used, element->start_row + element->rows);
    }
    return used;
}
