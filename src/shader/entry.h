/* An entry point, and the subobjects of a library. Numberings are DXIL's; a module that was read may hold others. */
#ifndef DXILC_SHADER_ENTRY_H
#define DXILC_SHADER_ENTRY_H

#include "ir/dx_ops.h"
#include "signature/signature.h"

/* With nodes, these have thread groups. */
enum { GROUP_STAGES = STAGE_BIT(STAGE_COMPUTE) | STAGE_BIT(STAGE_MESH) | STAGE_BIT(STAGE_AMPLIFICATION) };

/* STAGE_BIT for a number from a file. */
static inline unsigned stage_bit(uint32_t stage) { return stage < STAGE_COUNT ? STAGE_BIT(stage) : 0; }

enum {
    PRIMITIVE_POINT = 1,
    PRIMITIVE_LINE = 2,
    PRIMITIVE_TRIANGLE = 3,
    PRIMITIVE_LINE_ADJACENCY = 6,
    PRIMITIVE_TRIANGLE_ADJACENCY = 7,
    PRIMITIVE_PATCH_1 = 8, /* and so on, to 32 control points */
    PRIMITIVE_PATCH_32 = 39,
};

/* 0 for a number that is no primitive. */
static inline uint32_t primitive_vertex_count(uint32_t input_primitive) {
    static const uint8_t counts[PRIMITIVE_PATCH_1] = {0, 1, 2, 3, 0, 0, 4, 6};
    if (input_primitive < PRIMITIVE_PATCH_1) return counts[input_primitive];
    return input_primitive <= PRIMITIVE_PATCH_32 ? input_primitive - PRIMITIVE_PATCH_1 + 1 : 0;
}

enum { MAX_CONTROL_POINTS = 32, MAX_MESH_OUTPUTS = 256 };
enum { MAX_THREADS = 1024, MAX_THREADS_IN_Z = 64, MAX_MESH_THREADS = 128 }; /* in a group */

static inline bool threads_fit(const uint32_t size[3], Stage stage) {
    uint32_t most = stage == STAGE_COMPUTE ? MAX_THREADS : MAX_MESH_THREADS;
    uint32_t most_in_z = stage == STAGE_COMPUTE ? MAX_THREADS_IN_Z : most;
    return size[0] <= most && size[1] <= most && size[2] <= most_in_z && size[0] * size[1] * size[2] <= most;
}

enum {
    TOPOLOGY_POINT_LIST = 1,
    TOPOLOGY_LINE_LIST,
    TOPOLOGY_LINE_STRIP,
    TOPOLOGY_TRIANGLE_LIST,
    TOPOLOGY_TRIANGLE_STRIP
};
enum { DOMAIN_ISOLINE = 1, DOMAIN_TRIANGLE, DOMAIN_QUAD };
enum { PARTITION_INTEGER = 1, PARTITION_POW2, PARTITION_FRACTIONAL_ODD, PARTITION_FRACTIONAL_EVEN };
enum { TESSELLATE_POINT = 1, TESSELLATE_LINE, TESSELLATE_TRIANGLE_CW, TESSELLATE_TRIANGLE_CCW };
enum { MESH_LINE = 1, MESH_TRIANGLE };
enum { LAUNCH_BROADCASTING = 1, LAUNCH_COALESCING, LAUNCH_THREAD };

typedef struct {
    uint32_t input_primitive, max_vertices, stream_mask, output_topology, instances;
} GeometryState;

/* A domain shader has only the first two. */
typedef struct {
    uint32_t domain, input_control_points;
    uint32_t output_control_points, partitioning, output_primitive;
    float max_factor;
    Function *patch_function;
} TessellationState;

typedef struct {
    uint32_t max_vertices, max_primitives, output_topology;
} MeshState;

/* One size is {size, 0, 0}; all zero is any. */
typedef struct {
    uint32_t min, max, preferred;
} WaveSize;

static inline uint32_t wave_size_model(WaveSize size) { return !size.min ? 0x60 : size.max ? 0x68 : 0x66; }

typedef struct {
    Str name;
    uint32_t index;
} NodeId;

enum {
    NODE_IO_INPUT = 1,
    NODE_IO_OUTPUT = 2,
    NODE_IO_READ_WRITE = 4,
    NODE_IO_EMPTY = 8,
    NODE_IO_ARRAY = 0x10,
    NODE_IO_THREAD = 0x20,
    NODE_IO_GROUP = 0x40,
    NODE_IO_DISPATCH = 0x60,
    NODE_IO_GRANULARITY = 0x60,
    NODE_IO_TRACK_SHARING = 0x100,
    NODE_IO_GLOBALLY_COHERENT = 0x200,
};

/* An input or output of a node. */
typedef struct {
    uint32_t flags;
    uint32_t record_size, record_alignment;
    uint32_t grid_offset, grid_component_type, grid_components; /* the record's SV_DispatchGrid, if it has components */
    uint32_t max_records, array_size;
    uint32_t shares_records_with; /* 1 + the index of another output, or 0 */
    bool allow_sparse;
    NodeId output;
} NodePort;

typedef VEC(NodePort) NodePorts;

/* A grid or thread group of all zero is not given. */
static inline bool has_extent(const uint32_t size[3]) { return size[0] || size[1] || size[2]; }

typedef struct {
    uint32_t launch;
    bool is_program_entry;
    NodeId id, shares_input_of;
    uint32_t local_root_table; /* 1 + its index, or 0 */
    uint32_t grid[3], max_grid[3], max_recursion;
    NodePorts inputs, outputs;
} NodeState;

typedef struct {
    Function *function; /* NULL in a hull shader that passes its control points through */
    Str name;
    uint32_t stage; /* Stage */
    Span span;

    /* shader_add_entry sets their points, the front end adds and packs their elements, and shader_finish derives the
     * usage and dynamic index masks. */
    Signature signatures[SIG_KIND_COUNT];
    VEC(Str) source_names[SIG_KIND_COUNT]; /* by element id; needed only if Shader.reflecting */

    uint32_t threads[3]; /* compute, mesh, amplification, node */
    WaveSize wave_size;  /* compute, node */
    bool early_depth;    /* pixel */
    GeometryState geometry;
    TessellationState tessellation;
    MeshState mesh;
    uint32_t payload_size;   /* mesh, amplification, hit, miss, callable */
    uint32_t attribute_size; /* any hit, closest hit */
    NodeState *node;         /* NULL unless it is a node, or has a node's properties */
    Bytes root_signature;    /* in a library: the contents of an RTS0 part, or none */

    MdId properties; /* by shader_read only: the list of tags and values, or 0 */
} Entry;

typedef enum {
    SUBOBJECT_STATE_CONFIG = 0,
    SUBOBJECT_GLOBAL_ROOT_SIGNATURE = 1,
    SUBOBJECT_LOCAL_ROOT_SIGNATURE = 2,
    SUBOBJECT_ASSOCIATION = 8,
    SUBOBJECT_SHADER_CONFIG = 9,
    SUBOBJECT_PIPELINE_CONFIG = 10,
    SUBOBJECT_HIT_GROUP = 11,
    SUBOBJECT_PIPELINE_CONFIG_1 = 12,
} SubobjectKind;

typedef struct {
    Str name;
    SubobjectKind kind;
    /* State: flags. Shader: payload size, attribute size. Pipeline: recursion depth, and in version 1 flags.
     * Hit group: 0 for triangles or 1 for procedural. */
    uint32_t numbers[2];
    /* Association: the subobject, then its exports. Hit group: any hit, closest hit, intersection, each maybe empty. */
    const Str *names;
    uint32_t name_count;
    Bytes root_signature; /* the contents of an RTS0 part */
} Subobject;

#endif
