/* The root signature, the pipeline state, and the dispatch or draw. */
#include "run.h"

#include <vkd3d_shader.h>

#include <stdlib.h>
#include <string.h>

enum { HEAP_COUNT = 2, MAX_TABLES = HEAP_COUNT * (D3D12_SHADER_VISIBILITY_PIXEL + 1) };

/* One descriptor table per heap and visibility. */
struct tables {
    ID3D12RootSignature *signature;
    D3D12_GPU_DESCRIPTOR_HANDLE starts[MAX_TABLES];
    unsigned count;
};

static D3D12_DESCRIPTOR_HEAP_TYPE heap_of(const struct slot *slot) {
    return slot->type == D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER ? D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER
                                                             : D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV;
}

static int compare_bindings(const void *left, const void *right) {
    const struct slot *a = left, *b = right;
    const uint32_t keys[][2] = {
        {a->visibility, b->visibility}, {a->type, b->type}, {a->space, b->space}, {a->reg, b->reg}};
    for (size_t i = 0; i < sizeof(keys) / sizeof(*keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static ID3D12RootSignature *create_signature(struct job *job, const D3D12_ROOT_PARAMETER *parameters, unsigned count) {
    D3D12_ROOT_SIGNATURE_DESC desc = {count, parameters, 0, NULL,
                                      D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    ID3D12RootSignature *signature;
    ID3DBlob *blob;

    check(D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1_0, &blob, NULL), "SerializeRootSignature");
    own(job, blob);
    check(ID3D12Device_CreateRootSignature(job->device, 0, ID3D10Blob_GetBufferPointer(blob),
                                           ID3D10Blob_GetBufferSize(blob), &IID_ID3D12RootSignature,
                                           (void **)&signature),
          "CreateRootSignature");
    own(job, signature);
    return signature;
}

/* Consecutive registers share one range, so that a shader may declare them as an array. */
static struct tables build_tables(struct job *job) {
    D3D12_DESCRIPTOR_RANGE ranges[MAX_BINDINGS];
    D3D12_ROOT_PARAMETER parameters[MAX_TABLES];
    ID3D12DescriptorHeap *heaps[HEAP_COUNT];
    struct tables tables = {0};
    unsigned range_count = 0;

    for (unsigned type = 0; type < HEAP_COUNT; type++) heaps[type] = create_heap(job, type, job->binding_count, true);
    qsort(job->bindings, job->binding_count, sizeof(*job->bindings), compare_bindings);
    for (unsigned i = 0; i < job->binding_count; i++) {
        const struct slot *slot = &job->bindings[i].slot, *last = i ? &job->bindings[i - 1].slot : NULL;
        D3D12_DESCRIPTOR_HEAP_TYPE type = heap_of(slot);
        size_t offset = (size_t)i * ID3D12Device_GetDescriptorHandleIncrementSize(job->device, type);
        bool new_table = !last || heap_of(last) != type || last->visibility != slot->visibility;

        if (last && !compare_bindings(last, slot))
            fail("register %u of space %u is bound twice", slot->reg, slot->space);
        if (new_table) {
            parameters[tables.count] = (D3D12_ROOT_PARAMETER){D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
                                                              .DescriptorTable = {0, &ranges[range_count]},
                                                              .ShaderVisibility = slot->visibility};
            tables.starts[tables.count++].ptr =
                ID3D12DescriptorHeap_GetGPUDescriptorHandleForHeapStart(heaps[type]).ptr + offset;
        }
        if (new_table || last->type != slot->type || last->space != slot->space || last->reg + 1 != slot->reg) {
            ranges[range_count++] =
                (D3D12_DESCRIPTOR_RANGE){slot->type, 0, slot->reg, slot->space, D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND};
            parameters[tables.count - 1].DescriptorTable.NumDescriptorRanges++;
        }
        ranges[range_count - 1].NumDescriptors++;

        D3D12_CPU_DESCRIPTOR_HANDLE to = {ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(heaps[type]).ptr +
                                          offset};
        ID3D12Device_CopyDescriptorsSimple(job->device, 1, to, job->bindings[i].descriptor, type);
    }
    tables.signature = create_signature(job, parameters, tables.count);
    ID3D12GraphicsCommandList_SetDescriptorHeaps(job->list, HEAP_COUNT, heaps);
    return tables;
}

/* A copy of the container with the hash that vkd3d expects. */
static D3D12_SHADER_BYTECODE with_hash(struct job *job, struct bytes container) {
    struct vkd3d_shader_code code = {container.data, container.size};
    struct vkd3d_shader_dxbc_desc parts;
    ID3DBlob *blob;

    if (vkd3d_shader_parse_dxbc(&code, VKD3D_SHADER_PARSE_DXBC_IGNORE_CHECKSUM, &parts, NULL) < 0 ||
        vkd3d_shader_serialize_dxbc(parts.section_count, parts.sections, &code, NULL) < 0)
        fail("cannot hash a container");
    vkd3d_shader_free_dxbc(&parts);
    check(D3DCreateBlob(code.size, &blob), "D3DCreateBlob");
    own(job, blob);
    D3D12_SHADER_BYTECODE copy = {memcpy(ID3D10Blob_GetBufferPointer(blob), code.code, code.size), code.size};
    vkd3d_shader_free_shader_code(&code);
    return copy;
}

void add_shader(struct job *job, const struct shader_record *record, struct bytes container) {
    job->shaders[record->stage % STAGE_COUNT] =
        record->needs_hash ? with_hash(job, container) : (D3D12_SHADER_BYTECODE){container.data, container.size};
}

void dispatch(struct job *job, const uint32_t groups[3]) {
    struct tables tables = build_tables(job);
    D3D12_COMPUTE_PIPELINE_STATE_DESC desc = {.pRootSignature = tables.signature, .CS = job->shaders[STAGE_COMPUTE]};
    ID3D12PipelineState *pipeline;

    check(ID3D12Device_CreateComputePipelineState(job->device, &desc, &IID_ID3D12PipelineState, (void **)&pipeline),
          "CreateComputePipelineState");
    own(job, pipeline);
    ID3D12GraphicsCommandList_SetPipelineState(job->list, pipeline);
    ID3D12GraphicsCommandList_SetComputeRootSignature(job->list, tables.signature);
    for (unsigned i = 0; i < tables.count; i++)
        ID3D12GraphicsCommandList_SetComputeRootDescriptorTable(job->list, i, tables.starts[i]);
    ID3D12GraphicsCommandList_Dispatch(job->list, groups[0], groups[1], groups[2]);
}

void add_target(struct job *job, const struct target_record *record) {
    unsigned index = next_index(&job->graphics.NumRenderTargets, MAX_TARGETS);
    job->graphics.RTVFormats[index] = record->image.format;
    job->graphics.BlendState.RenderTarget[index] = record->blend;
    job->targets[index] = add_attachment(job, &record->image);
}

void add_depth(struct job *job, const struct depth_record *record) {
    job->graphics.DSVFormat = record->image.depth_format;
    job->graphics.DepthStencilState =
        (D3D12_DEPTH_STENCIL_DESC){.DepthEnable = TRUE, .DepthWriteMask = record->write, .DepthFunc = record->compare};
    job->depth = add_attachment(job, &record->image);
}

void add_attribute(struct job *job, const struct attribute_record *record, const char *semantic) {
    job->attributes[next_index(&job->graphics.InputLayout.NumElements, MAX_ATTRIBUTES)] = (D3D12_INPUT_ELEMENT_DESC){
        semantic,
        record->semantic_index,
        record->format,
        record->buffer,
        record->offset,
        record->per_instance ? D3D12_INPUT_CLASSIFICATION_PER_INSTANCE_DATA
                             : D3D12_INPUT_CLASSIFICATION_PER_VERTEX_DATA,
        record->per_instance,
    };
}

void add_vertex_buffer(struct job *job, uint32_t stride, struct bytes data) {
    job->vertex_buffers[next_index(&job->vertex_buffer_count, MAX_VERTEX_BUFFERS)] = (D3D12_VERTEX_BUFFER_VIEW){
        ID3D12Resource_GetGPUVirtualAddress(upload(job, data, data.size)), data.size, stride};
}

static ID3D12PipelineState *create_graphics_pipeline(struct job *job, const struct draw_record *record,
                                                     ID3D12RootSignature *signature) {
    D3D12_GRAPHICS_PIPELINE_STATE_DESC *desc = &job->graphics;
    ID3D12PipelineState *pipeline;

    desc->pRootSignature = signature;
    desc->VS = job->shaders[STAGE_VERTEX];
    desc->HS = job->shaders[STAGE_HULL];
    desc->DS = job->shaders[STAGE_DOMAIN];
    desc->GS = job->shaders[STAGE_GEOMETRY];
    desc->PS = job->shaders[STAGE_PIXEL];
    desc->BlendState.IndependentBlendEnable = desc->NumRenderTargets > 1;
    desc->SampleMask = ~0u;
    desc->RasterizerState = (D3D12_RASTERIZER_DESC){.FillMode = D3D12_FILL_MODE_SOLID,
                                                    .CullMode = record->cull,
                                                    .FrontCounterClockwise = record->front_ccw,
                                                    .DepthClipEnable = TRUE};
    desc->InputLayout.pInputElementDescs = job->attributes;
    desc->PrimitiveTopologyType = record->topology_type;
    desc->SampleDesc.Count = record->samples;
    check(ID3D12Device_CreateGraphicsPipelineState(job->device, desc, &IID_ID3D12PipelineState, (void **)&pipeline),
          "CreateGraphicsPipelineState");
    own(job, pipeline);
    return pipeline;
}

void draw(struct job *job, const struct draw_record *record, struct bytes indices) {
    ID3D12GraphicsCommandList *list = job->list;
    struct tables tables = build_tables(job);

    ID3D12GraphicsCommandList_SetPipelineState(list, create_graphics_pipeline(job, record, tables.signature));
    ID3D12GraphicsCommandList_SetGraphicsRootSignature(list, tables.signature);
    for (unsigned i = 0; i < tables.count; i++)
        ID3D12GraphicsCommandList_SetGraphicsRootDescriptorTable(list, i, tables.starts[i]);
    ID3D12GraphicsCommandList_OMSetRenderTargets(list, job->graphics.NumRenderTargets, job->targets, FALSE,
                                                 job->depth.ptr ? &job->depth : NULL);
    ID3D12GraphicsCommandList_RSSetViewports(list, 1, &(D3D12_VIEWPORT){0, 0, record->width, record->height, 0, 1});
    ID3D12GraphicsCommandList_RSSetScissorRects(list, 1, &(D3D12_RECT){0, 0, record->width, record->height});
    ID3D12GraphicsCommandList_IASetPrimitiveTopology(list, record->topology);
    ID3D12GraphicsCommandList_IASetVertexBuffers(list, 0, job->vertex_buffer_count, job->vertex_buffers);
    if (indices.size) {
        D3D12_INDEX_BUFFER_VIEW view = {ID3D12Resource_GetGPUVirtualAddress(upload(job, indices, indices.size)),
                                        indices.size, DXGI_FORMAT_R32_UINT};
        ID3D12GraphicsCommandList_IASetIndexBuffer(list, &view);
        ID3D12GraphicsCommandList_DrawIndexedInstanced(list, record->count, record->instances, 0, record->first_vertex,
                                                       record->first_instance);
    } else {
        ID3D12GraphicsCommandList_DrawInstanced(list, record->count, record->instances, record->first_vertex,
                                                record->first_instance);
    }
}
