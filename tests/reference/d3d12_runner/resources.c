/* Buffers, textures and samplers: creation, upload, descriptors and readback. */
#include "run.h"

#include <stdlib.h>
#include <string.h>

#define SHADER_READ (D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE | D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE)

static size_t align_up(size_t value, size_t alignment) { return (value + alignment - 1) / alignment * alignment; }

static ID3D12Resource *create(struct job *job, const D3D12_RESOURCE_DESC *desc, D3D12_HEAP_TYPE heap,
                              D3D12_RESOURCE_STATES state) {
    ID3D12Resource *resource;
    check(ID3D12Device_CreateCommittedResource(job->device, &(D3D12_HEAP_PROPERTIES){.Type = heap},
                                               D3D12_HEAP_FLAG_NONE, desc, state, NULL, &IID_ID3D12Resource,
                                               (void **)&resource),
          "CreateCommittedResource");
    own(job, resource);
    return resource;
}

static ID3D12Resource *create_buffer(struct job *job, size_t size, D3D12_HEAP_TYPE heap) {
    D3D12_RESOURCE_DESC desc = {
        .Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
        .Width = size,
        .Height = 1,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .SampleDesc.Count = 1,
        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
        .Flags = heap == D3D12_HEAP_TYPE_DEFAULT ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS : 0,
    };
    return create(job, &desc, heap,
                  heap == D3D12_HEAP_TYPE_UPLOAD ? D3D12_RESOURCE_STATE_GENERIC_READ : D3D12_RESOURCE_STATE_COPY_DEST);
}

static uint8_t *map(ID3D12Resource *resource) {
    void *data;
    check(ID3D12Resource_Map(resource, 0, NULL, &data), "Map");
    return data;
}

static void transition(struct job *job, ID3D12Resource *resource, D3D12_RESOURCE_STATES from,
                       D3D12_RESOURCE_STATES to) {
    D3D12_RESOURCE_BARRIER barrier = {
        .Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
        .Transition = {resource, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, from, to},
    };
    ID3D12GraphicsCommandList_ResourceBarrier(job->list, 1, &barrier);
}

static void add_output(struct job *job, ID3D12Resource *resource, D3D12_RESOURCE_STATES state, size_t size) {
    job->outputs[next_index(&job->output_count, 2 * MAX_BINDINGS)] = (struct output){resource, NULL, state, size};
}

/* An upload buffer of `size` bytes: the data, then zeros. */
ID3D12Resource *upload(struct job *job, struct bytes data, size_t size) {
    ID3D12Resource *buffer = create_buffer(job, size, D3D12_HEAP_TYPE_UPLOAD);
    memcpy(memset(map(buffer), 0, size), data.data, data.size);
    ID3D12Resource_Unmap(buffer, 0, NULL);
    return buffer;
}

ID3D12DescriptorHeap *create_heap(struct job *job, D3D12_DESCRIPTOR_HEAP_TYPE type, unsigned count, bool visible) {
    D3D12_DESCRIPTOR_HEAP_DESC desc = {type, count, visible ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE : 0, 0};
    ID3D12DescriptorHeap *heap;
    check(ID3D12Device_CreateDescriptorHeap(job->device, &desc, &IID_ID3D12DescriptorHeap, (void **)&heap),
          "CreateDescriptorHeap");
    own(job, heap);
    return heap;
}

static D3D12_CPU_DESCRIPTOR_HANDLE new_descriptor(struct job *job, D3D12_DESCRIPTOR_HEAP_TYPE type) {
    return ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(create_heap(job, type, 1, false));
}

static D3D12_CPU_DESCRIPTOR_HANDLE bind(struct job *job, struct slot slot) {
    D3D12_CPU_DESCRIPTOR_HANDLE descriptor =
        new_descriptor(job, slot.type == D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER ? D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER
                                                                             : D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    job->bindings[next_index(&job->binding_count, MAX_BINDINGS)] = (struct binding){slot, descriptor};
    return descriptor;
}

static ID3D12Resource *filled_buffer(struct job *job, struct bytes data, size_t size, D3D12_RESOURCE_STATES state) {
    ID3D12Resource *buffer = create_buffer(job, size, D3D12_HEAP_TYPE_DEFAULT);
    ID3D12GraphicsCommandList_CopyBufferRegion(job->list, buffer, 0, upload(job, data, size), 0, size);
    transition(job, buffer, D3D12_RESOURCE_STATE_COPY_DEST, state);
    add_output(job, buffer, state, data.size);
    return buffer;
}

void add_buffer(struct job *job, const struct buffer_record *record, struct bytes data) {
    D3D12_CPU_DESCRIPTOR_HANDLE descriptor = bind(job, record->slot);
    unsigned stride = record->format == DXGI_FORMAT_UNKNOWN ? record->element_size : 0;
    bool raw = record->format == DXGI_FORMAT_R32_TYPELESS;
    size_t size = align_up(data.size, 4);
    unsigned elements = (raw ? size : data.size) / record->element_size;

    if (record->slot.type == D3D12_DESCRIPTOR_RANGE_TYPE_CBV) {
        size = align_up(data.size, D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT);
        ID3D12Resource *buffer = filled_buffer(job, data, size, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER);
        D3D12_CONSTANT_BUFFER_VIEW_DESC view = {ID3D12Resource_GetGPUVirtualAddress(buffer), size};
        ID3D12Device_CreateConstantBufferView(job->device, &view, descriptor);
    } else if (record->slot.type == D3D12_DESCRIPTOR_RANGE_TYPE_SRV) {
        D3D12_SHADER_RESOURCE_VIEW_DESC view = {
            record->format,
            D3D12_SRV_DIMENSION_BUFFER,
            D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
            .Buffer = {0, elements, stride, raw ? D3D12_BUFFER_SRV_FLAG_RAW : 0},
        };
        ID3D12Resource *buffer = filled_buffer(job, data, size, SHADER_READ);
        ID3D12Device_CreateShaderResourceView(job->device, buffer, &view, descriptor);
    } else {
        D3D12_UNORDERED_ACCESS_VIEW_DESC view = {
            record->format,
            D3D12_UAV_DIMENSION_BUFFER,
            .Buffer = {0, elements, stride, 0, raw ? D3D12_BUFFER_UAV_FLAG_RAW : 0},
        };
        const D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_UNORDERED_ACCESS;
        struct bytes count = {(const uint8_t *)&record->counter, sizeof(record->counter)};
        ID3D12Resource *buffer = filled_buffer(job, data, size, state);
        ID3D12Resource *counter = record->has_counter ? filled_buffer(job, count, count.size, state) : NULL;
        ID3D12Device_CreateUnorderedAccessView(job->device, buffer, counter, &view, descriptor);
    }
}

/* Texture data is packed mip by mip, layer by layer, row by row. Its staging buffer has Direct3D's padding. */
struct subresource {
    unsigned index, rows; /* rows of all slices */
    UINT64 row_size;
    D3D12_PLACED_SUBRESOURCE_FOOTPRINT placed;
};

struct layout {
    struct subresource parts[1024];
    unsigned count;
    size_t packed_size, staging_size;
};

static void lay_out(struct job *job, ID3D12Resource *texture, struct layout *layout) {
    D3D12_RESOURCE_DESC desc = ID3D12Resource_GetDesc(texture);
    unsigned layers = desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D ? 1 : desc.DepthOrArraySize;

    layout->count = layout->packed_size = layout->staging_size = 0;
    for (unsigned mip = 0; mip < desc.MipLevels; mip++) {
        for (unsigned layer = 0; layer < layers; layer++) {
            struct subresource *part = &layout->parts[next_index(&layout->count, 1024)];
            part->index = layer * desc.MipLevels + mip;
            ID3D12Device_GetCopyableFootprints(job->device, &desc, part->index, 1, layout->staging_size, &part->placed,
                                               &part->rows, &part->row_size, NULL);
            part->rows *= part->placed.Footprint.Depth;
            layout->packed_size += part->rows * part->row_size;
            layout->staging_size +=
                align_up((size_t)part->rows * part->placed.Footprint.RowPitch, D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT);
        }
    }
}

static void copy_texture(struct job *job, const struct layout *layout, ID3D12Resource *texture, ID3D12Resource *staging,
                         bool to_texture) {
    for (const struct subresource *part = layout->parts; part < layout->parts + layout->count; part++) {
        D3D12_TEXTURE_COPY_LOCATION image = {texture, D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX,
                                             .SubresourceIndex = part->index};
        D3D12_TEXTURE_COPY_LOCATION buffer = {staging, D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
                                              .PlacedFootprint = part->placed};
        ID3D12GraphicsCommandList_CopyTextureRegion(job->list, to_texture ? &image : &buffer, 0, 0, 0,
                                                    to_texture ? &buffer : &image, NULL);
    }
}

static void fill_texture(struct job *job, ID3D12Resource *texture, struct bytes data) {
    struct layout layout;
    lay_out(job, texture, &layout);
    if (data.size != layout.packed_size)
        fail("a texture needs %zu bytes of data, not %zu", layout.packed_size, data.size);

    ID3D12Resource *staging = create_buffer(job, layout.staging_size, D3D12_HEAP_TYPE_UPLOAD);
    uint8_t *padded = map(staging);
    for (const struct subresource *part = layout.parts; part < layout.parts + layout.count; part++)
        for (size_t row = 0; row < part->rows; row++, data.data += part->row_size)
            memcpy(padded + part->placed.Offset + row * part->placed.Footprint.RowPitch, data.data, part->row_size);
    ID3D12Resource_Unmap(staging, 0, NULL);
    copy_texture(job, &layout, texture, staging, true);
}

static ID3D12Resource *create_texture(struct job *job, const struct image *image, D3D12_RESOURCE_FLAGS flags,
                                      D3D12_RESOURCE_STATES state) {
    D3D12_RESOURCE_DESC desc = {
        .Dimension = image->dimension <= DIM_1D_ARRAY ? D3D12_RESOURCE_DIMENSION_TEXTURE1D
                     : image->dimension == DIM_3D     ? D3D12_RESOURCE_DIMENSION_TEXTURE3D
                                                      : D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = image->width,
        .Height = image->height,
        .DepthOrArraySize = image->depth_or_layers,
        .MipLevels = image->mips,
        .Format = image->format,
        .SampleDesc.Count = image->samples,
        .Flags = image->depth_format ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL : flags,
    };
    return create(job, &desc, D3D12_HEAP_TYPE_DEFAULT, state);
}

static D3D12_RESOURCE_STATES attachment_state(const struct image *image) {
    return image->depth_format ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_RENDER_TARGET;
}

static ID3D12Resource *cleared_texture(struct job *job, const struct image *image, D3D12_CPU_DESCRIPTOR_HANDLE *view) {
    ID3D12Resource *texture =
        create_texture(job, image, D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET, attachment_state(image));
    if (image->depth_format) {
        D3D12_DEPTH_STENCIL_VIEW_DESC desc = {.Format = image->depth_format,
                                              .ViewDimension = image->samples > 1 ? D3D12_DSV_DIMENSION_TEXTURE2DMS
                                                                                  : D3D12_DSV_DIMENSION_TEXTURE2D};
        *view = new_descriptor(job, D3D12_DESCRIPTOR_HEAP_TYPE_DSV);
        ID3D12Device_CreateDepthStencilView(job->device, texture, &desc, *view);
        ID3D12GraphicsCommandList_ClearDepthStencilView(job->list, *view, D3D12_CLEAR_FLAG_DEPTH, image->clear[0], 0, 0,
                                                        NULL);
    } else {
        *view = new_descriptor(job, D3D12_DESCRIPTOR_HEAP_TYPE_RTV);
        ID3D12Device_CreateRenderTargetView(job->device, texture, NULL, *view);
        ID3D12GraphicsCommandList_ClearRenderTargetView(job->list, *view, image->clear, 0, NULL);
    }
    return texture;
}

/* Multisampled depth cannot be resolved, so it is no output. */
D3D12_CPU_DESCRIPTOR_HANDLE add_attachment(struct job *job, const struct image *image) {
    D3D12_CPU_DESCRIPTOR_HANDLE view;
    ID3D12Resource *texture = cleared_texture(job, image, &view);
    if (!image->depth_format || image->samples == 1) add_output(job, texture, attachment_state(image), 0);
    return view;
}

static D3D12_SHADER_RESOURCE_VIEW_DESC sampled_view(const struct image *image) {
    D3D12_SHADER_RESOURCE_VIEW_DESC view = {.Format = image->view_format,
                                            .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    unsigned mips = image->mips, layers = image->depth_or_layers;

    switch (image->dimension) {
    case DIM_1D:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE1D;
        view.Texture1D.MipLevels = mips;
        break;
    case DIM_1D_ARRAY:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE1DARRAY;
        view.Texture1DArray = (D3D12_TEX1D_ARRAY_SRV){.MipLevels = mips, .ArraySize = layers};
        break;
    case DIM_2D:
        view.ViewDimension = image->samples > 1 ? D3D12_SRV_DIMENSION_TEXTURE2DMS : D3D12_SRV_DIMENSION_TEXTURE2D;
        view.Texture2D.MipLevels = mips;
        break;
    case DIM_2D_ARRAY:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = (D3D12_TEX2D_ARRAY_SRV){.MipLevels = mips, .ArraySize = layers};
        break;
    case DIM_CUBE:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURECUBE;
        view.TextureCube.MipLevels = mips;
        break;
    case DIM_CUBE_ARRAY:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURECUBEARRAY;
        view.TextureCubeArray = (D3D12_TEXCUBE_ARRAY_SRV){.MipLevels = mips, .NumCubes = layers / 6};
        break;
    case DIM_3D:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE3D;
        view.Texture3D.MipLevels = mips;
        break;
    }
    return view;
}

static D3D12_UNORDERED_ACCESS_VIEW_DESC storage_view(const struct image *image) {
    D3D12_UNORDERED_ACCESS_VIEW_DESC view = {.Format = image->view_format};

    switch (image->dimension) {
    case DIM_1D: view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE1D; break;
    case DIM_1D_ARRAY:
        view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE1DARRAY;
        view.Texture1DArray.ArraySize = image->depth_or_layers;
        break;
    case DIM_2D: view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE2D; break;
    case DIM_2D_ARRAY:
        view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray.ArraySize = image->depth_or_layers;
        break;
    case DIM_3D:
        view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE3D;
        view.Texture3D.WSize = image->depth_or_layers;
        break;
    default: fail("a storage texture cannot be a cube");
    }
    return view;
}

void add_texture(struct job *job, const struct texture_record *record, struct bytes data) {
    const struct image *image = &record->image;
    bool storage = record->slot.type == D3D12_DESCRIPTOR_RANGE_TYPE_UAV;
    D3D12_RESOURCE_STATES state = storage ? D3D12_RESOURCE_STATE_UNORDERED_ACCESS : SHADER_READ;
    ID3D12Resource *texture;

    if (image->samples > 1) {
        texture = cleared_texture(job, image, &(D3D12_CPU_DESCRIPTOR_HANDLE){0});
        transition(job, texture, attachment_state(image), state);
    } else {
        texture = create_texture(job, image, storage ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS : 0,
                                 D3D12_RESOURCE_STATE_COPY_DEST);
        fill_texture(job, texture, data);
        transition(job, texture, D3D12_RESOURCE_STATE_COPY_DEST, state);
    }
    if (storage) {
        D3D12_UNORDERED_ACCESS_VIEW_DESC view = storage_view(image);
        ID3D12Device_CreateUnorderedAccessView(job->device, texture, NULL, &view, bind(job, record->slot));
        add_output(job, texture, state, 0);
    } else {
        D3D12_SHADER_RESOURCE_VIEW_DESC view = sampled_view(image);
        ID3D12Device_CreateShaderResourceView(job->device, texture, &view, bind(job, record->slot));
    }
}

void add_sampler(struct job *job, const struct sampler_record *record) {
    ID3D12Device_CreateSampler(job->device, &record->desc, bind(job, record->slot));
}

static void resolve(struct job *job, struct output *output) {
    D3D12_RESOURCE_DESC desc = ID3D12Resource_GetDesc(output->resource);
    desc.SampleDesc.Count = 1;
    desc.Alignment = 0;
    ID3D12Resource *resolved = create(job, &desc, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_RESOLVE_DEST);
    transition(job, output->resource, output->state, D3D12_RESOURCE_STATE_RESOLVE_SOURCE);
    ID3D12GraphicsCommandList_ResolveSubresource(job->list, resolved, 0, output->resource, 0, desc.Format);
    output->resource = resolved;
    output->state = D3D12_RESOURCE_STATE_RESOLVE_DEST;
}

void copy_output(struct job *job, struct output *output) {
    if (ID3D12Resource_GetDesc(output->resource).SampleDesc.Count > 1) resolve(job, output);
    transition(job, output->resource, output->state, D3D12_RESOURCE_STATE_COPY_SOURCE);
    if (output->size) {
        output->readback = create_buffer(job, output->size, D3D12_HEAP_TYPE_READBACK);
        ID3D12GraphicsCommandList_CopyBufferRegion(job->list, output->readback, 0, output->resource, 0, output->size);
    } else {
        struct layout layout;
        lay_out(job, output->resource, &layout);
        output->readback = create_buffer(job, layout.staging_size, D3D12_HEAP_TYPE_READBACK);
        copy_texture(job, &layout, output->resource, output->readback, false);
    }
}

void reply_output(struct job *job, const struct output *output) {
    const uint8_t *padded = map(output->readback);
    if (output->size) {
        reply(padded, output->size);
        return;
    }

    struct layout layout;
    lay_out(job, output->resource, &layout);
    if (!layout.packed_size) fail("an output is empty");
    uint8_t *packed = malloc(layout.packed_size), *end = packed;
    if (!packed) fail("out of memory");
    for (const struct subresource *part = layout.parts; part < layout.parts + layout.count; part++)
        for (size_t row = 0; row < part->rows; row++, end += part->row_size)
            memcpy(end, padded + part->placed.Offset + row * part->placed.Footprint.RowPitch, part->row_size);
    reply(packed, layout.packed_size);
    free(packed);
}
