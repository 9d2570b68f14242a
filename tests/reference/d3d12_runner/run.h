/* Runs one dispatch or one draw through Direct3D 12. records.py lowers a JSON job to the records below. */
#ifndef RUN_H
#define RUN_H

#define COBJMACROS
#define WIDL_C_INLINE_WRAPPERS
#include <vkd3d_utils.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_BINDINGS = 256, MAX_OBJECTS = 2048, MAX_TARGETS = 8, MAX_ATTRIBUTES = 32, MAX_VERTEX_BUFFERS = 16 };
enum stage { STAGE_COMPUTE, STAGE_VERTEX, STAGE_HULL, STAGE_DOMAIN, STAGE_GEOMETRY, STAGE_PIXEL, STAGE_COUNT };
enum dimension { DIM_1D, DIM_1D_ARRAY, DIM_2D, DIM_2D_ARRAY, DIM_CUBE, DIM_CUBE_ARRAY, DIM_3D };

struct bytes {
    const uint8_t *data;
    size_t size;
};

/* Records. Every field has 32 bits; Direct3D enumerations travel as their values. */
struct shader_record {
    enum stage stage;
    uint32_t needs_hash;
};

struct slot {
    D3D12_DESCRIPTOR_RANGE_TYPE type;
    uint32_t space, reg;
    D3D12_SHADER_VISIBILITY visibility;
};

struct buffer_record {
    struct slot slot;
    DXGI_FORMAT format; /* R32_TYPELESS is raw, UNKNOWN is structured */
    uint32_t element_size, has_counter, counter;
};

struct image {
    enum dimension dimension;
    DXGI_FORMAT format, view_format, depth_format; /* depth_format is UNKNOWN for colour */
    uint32_t width, height, depth_or_layers, mips, samples;
    float clear[4];
};

struct texture_record {
    struct slot slot;
    struct image image;
};

struct sampler_record {
    struct slot slot;
    D3D12_SAMPLER_DESC desc;
};

struct target_record {
    struct image image;
    D3D12_RENDER_TARGET_BLEND_DESC blend;
};

struct depth_record {
    struct image image;
    D3D12_COMPARISON_FUNC compare;
    D3D12_DEPTH_WRITE_MASK write;
};

struct attribute_record {
    uint32_t semantic_index;
    DXGI_FORMAT format;
    uint32_t buffer, offset, per_instance;
};

struct draw_record {
    D3D12_PRIMITIVE_TOPOLOGY topology;
    D3D12_PRIMITIVE_TOPOLOGY_TYPE topology_type;
    D3D12_CULL_MODE cull;
    uint32_t front_ccw, width, height, samples, count, instances, first_vertex, first_instance;
};

struct binding {
    struct slot slot;
    D3D12_CPU_DESCRIPTOR_HANDLE descriptor;
};

/* A resource to read back once the work is done: a buffer of `size` bytes, or a texture. */
struct output {
    ID3D12Resource *resource, *readback;
    D3D12_RESOURCE_STATES state;
    size_t size;
};

struct job {
    ID3D12Device *device;
    ID3D12GraphicsCommandList *list;
    IUnknown *objects[MAX_OBJECTS];
    struct binding bindings[MAX_BINDINGS];
    struct output outputs[2 * MAX_BINDINGS];
    D3D12_SHADER_BYTECODE shaders[STAGE_COUNT];
    D3D12_GRAPHICS_PIPELINE_STATE_DESC graphics;
    D3D12_INPUT_ELEMENT_DESC attributes[MAX_ATTRIBUTES];
    D3D12_VERTEX_BUFFER_VIEW vertex_buffers[MAX_VERTEX_BUFFERS];
    D3D12_CPU_DESCRIPTOR_HANDLE targets[MAX_TARGETS], depth;
    unsigned object_count, binding_count, output_count, vertex_buffer_count;
};

/* run.c */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void check(HRESULT result, const char *what);
unsigned next_index(unsigned *count, unsigned limit);
void own(struct job *job, void *object);
void reply(const void *data, size_t size);

/* resources.c */
ID3D12Resource *upload(struct job *job, struct bytes data, size_t size);
ID3D12DescriptorHeap *create_heap(struct job *job, D3D12_DESCRIPTOR_HEAP_TYPE type, unsigned count, bool visible);
D3D12_CPU_DESCRIPTOR_HANDLE add_attachment(struct job *job, const struct image *image);
void add_buffer(struct job *job, const struct buffer_record *record, struct bytes data);
void add_texture(struct job *job, const struct texture_record *record, struct bytes data);
void add_sampler(struct job *job, const struct sampler_record *record);
void copy_output(struct job *job, struct output *output);
void reply_output(struct job *job, const struct output *output);

/* pipeline.c */
void add_shader(struct job *job, const struct shader_record *record, struct bytes container);
void add_target(struct job *job, const struct target_record *record);
void add_depth(struct job *job, const struct depth_record *record);
void add_attribute(struct job *job, const struct attribute_record *record, const char *semantic);
void add_vertex_buffer(struct job *job, uint32_t stride, struct bytes data);
void dispatch(struct job *job, const uint32_t groups[3]);
void draw(struct job *job, const struct draw_record *record, struct bytes indices);

#endif
