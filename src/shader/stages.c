/* Facts about the stages. */
#include "shader/shader.h"

static const struct {
    char name[15], profile[4];
    uint8_t first_model;
} stages[STAGE_COUNT] = {
    [STAGE_PIXEL] = {"pixel", "ps", 0x60},
    [STAGE_VERTEX] = {"vertex", "vs", 0x60},
    [STAGE_GEOMETRY] = {"geometry", "gs", 0x60},
    [STAGE_HULL] = {"hull", "hs", 0x60},
    [STAGE_DOMAIN] = {"domain", "ds", 0x60},
    [STAGE_COMPUTE] = {"compute", "cs", 0x60},
    [STAGE_LIBRARY] = {"library", "lib", 0x63},
    [STAGE_RAY_GENERATION] = {"ray-generation", "", 0x63},
    [STAGE_INTERSECTION] = {"intersection", "", 0x63},
    [STAGE_ANY_HIT] = {"any-hit", "", 0x63},
    [STAGE_CLOSEST_HIT] = {"closest-hit", "", 0x63},
    [STAGE_MISS] = {"miss", "", 0x63},
    [STAGE_CALLABLE] = {"callable", "", 0x63},
    [STAGE_MESH] = {"mesh", "ms", 0x65},
    [STAGE_AMPLIFICATION] = {"amplification", "as", 0x65},
    [STAGE_NODE] = {"node", "", 0x68},
};

const char *stage_name(uint32_t stage) { return stage < STAGE_COUNT ? stages[stage].name : "invalid"; }

const char *stage_profile(uint32_t stage) {
    return stage < STAGE_COUNT && stages[stage].profile[0] ? stages[stage].profile : NULL;
}

uint32_t stage_first_model(uint32_t stage) { return stage < STAGE_COUNT ? stages[stage].first_model : MODEL_FIRST; }
