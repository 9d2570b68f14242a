/* Compiles WGSL at run time and runs it on Direct3D 12. The root signature, the descriptors and the size of the
 * dispatch all come from dxilc's results. Off Windows it builds against vkd3d. */
#define COBJMACROS
#define INITGUID
#ifdef _WIN32
#include <d3d12.h>
#else
#include <vkd3d_utils.h>
#endif

#include <dxilc/pipeline.h>
#include <dxilc/reflect.h>
#include <stdio.h>
#include <stdlib.h>

enum { VALUES = 16, BINDINGS = 2 };

static const char source[] = "override step: u32;\n"
                             "var<immediate> start: u32;\n"
                             "@group(0) @binding(0) var<storage> input: array<u32>;\n"
                             "@group(0) @binding(1) var<storage, read_write> output: array<u32>;\n"
                             "@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {\n"
                             "    output[id.x] = start + step * input[id.x];\n"
                             "}\n";

static void check(HRESULT status, const char *what) {
    if (SUCCEEDED(status)) return;
    fprintf(stderr, "%s failed with 0x%08x\n", what, (unsigned)status);
    exit(EXIT_FAILURE);
}

#define CHECK(call) check(call, #call)

static dxilc_result *succeeded(dxilc_result *result) {
    if (result && result->status == DXILC_OK) return result;
    fputs(result ? result->messages : "out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static dxilc_result *compile_shader(void) {
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.flags = DXILC_REFLECT;
    options.overrides = &(dxilc_override){.name = "step", .value = 3};
    options.override_count = 1;
    dxilc_result *shader;
    dxilc_compile(source, sizeof source - 1, &options, &shader);
    return succeeded(shader);
}

static dxilc_result *fit_root_signature(const dxilc_result *shader) {
    dxilc_result *layout;
    dxilc_create_root_signature(&(dxilc_container){NULL, shader->data, shader->size}, 1, NULL, &layout);
    return succeeded(layout);
}

/* Where the root signature puts a resource. */
static const dxilc_root_slot *slot_of(const dxilc_reflection *layout, const dxilc_resource_info *resource) {
    const dxilc_root_slot *slot = layout->root_slots;
    while (slot->resource_class != resource->resource_class || slot->first.space != resource->first.space ||
           slot->first.index != resource->first.index)
        slot++;
    return slot;
}

/* In memory that both the CPU and the GPU reach, so that the example needs no copies. */
static ID3D12Resource *create_buffer(ID3D12Device *device, uint32_t **values) {
    D3D12_HEAP_PROPERTIES heap = {D3D12_HEAP_TYPE_CUSTOM, D3D12_CPU_PAGE_PROPERTY_WRITE_BACK, D3D12_MEMORY_POOL_L0, 0,
                                  0};
    D3D12_RESOURCE_DESC desc = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER, .Width = VALUES * sizeof **values};
    desc.Height = desc.DepthOrArraySize = desc.MipLevels = desc.SampleDesc.Count = 1;
    desc.Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR;
    desc.Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
    ID3D12Resource *buffer;
    CHECK(ID3D12Device_CreateCommittedResource(device, &heap, D3D12_HEAP_FLAG_NONE, &desc, D3D12_RESOURCE_STATE_COMMON,
                                               NULL, &IID_ID3D12Resource, (void **)&buffer));
    CHECK(ID3D12Resource_Map(buffer, 0, NULL, (void **)values));
    return buffer;
}

static void create_view(ID3D12Device *device, ID3D12Resource *buffer, const dxilc_root_slot *slot,
                        ID3D12DescriptorHeap *heap) {
    D3D12_CPU_DESCRIPTOR_HANDLE place;
    heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap, &place);
    place.ptr +=
        slot->offset * ID3D12Device_GetDescriptorHandleIncrementSize(device, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    if (slot->resource_class == DXILC_CLASS_UAV) {
        D3D12_UNORDERED_ACCESS_VIEW_DESC view = {DXGI_FORMAT_R32_TYPELESS, D3D12_UAV_DIMENSION_BUFFER,
                                                 .Buffer = {.NumElements = VALUES, .Flags = D3D12_BUFFER_UAV_FLAG_RAW}};
        ID3D12Device_CreateUnorderedAccessView(device, buffer, NULL, &view, place);
    } else {
        D3D12_SHADER_RESOURCE_VIEW_DESC view = {DXGI_FORMAT_R32_TYPELESS, D3D12_SRV_DIMENSION_BUFFER,
                                                D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
                                                .Buffer = {.NumElements = VALUES, .Flags = D3D12_BUFFER_SRV_FLAG_RAW}};
        ID3D12Device_CreateShaderResourceView(device, buffer, &view, place);
    }
}

/* A list with the pipeline and its root signature set. */
static ID3D12GraphicsCommandList *begin_list(ID3D12Device *device, const dxilc_result *shader,
                                             const dxilc_result *layout) {
    D3D12_COMPUTE_PIPELINE_STATE_DESC desc = {.CS = {shader->data, shader->size}};
    ID3D12PipelineState *pipeline;
    ID3D12CommandAllocator *allocator;
    ID3D12GraphicsCommandList *list;
    CHECK(ID3D12Device_CreateRootSignature(device, 0, layout->data, layout->size, &IID_ID3D12RootSignature,
                                           (void **)&desc.pRootSignature));
    CHECK(ID3D12Device_CreateComputePipelineState(device, &desc, &IID_ID3D12PipelineState, (void **)&pipeline));
    CHECK(ID3D12Device_CreateCommandAllocator(device, D3D12_COMMAND_LIST_TYPE_DIRECT, &IID_ID3D12CommandAllocator,
                                              (void **)&allocator));
    CHECK(ID3D12Device_CreateCommandList(device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator, pipeline,
                                         &IID_ID3D12GraphicsCommandList, (void **)&list));
    ID3D12GraphicsCommandList_SetComputeRootSignature(list, desc.pRootSignature);
    return list;
}

static void bind_resources(ID3D12Device *device, ID3D12GraphicsCommandList *list, const dxilc_reflection *shader,
                           const dxilc_reflection *layout, ID3D12Resource *const buffers[BINDINGS], uint32_t start) {
    D3D12_DESCRIPTOR_HEAP_DESC desc = {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, (UINT)shader->resource_count,
                                       D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE, 0};
    ID3D12DescriptorHeap *heap;
    D3D12_GPU_DESCRIPTOR_HANDLE table;
    CHECK(ID3D12Device_CreateDescriptorHeap(device, &desc, &IID_ID3D12DescriptorHeap, (void **)&heap));
    heap->lpVtbl->GetGPUDescriptorHandleForHeapStart(heap, &table);
    ID3D12GraphicsCommandList_SetDescriptorHeaps(list, 1, &heap);
    for (size_t i = 0; i < shader->resource_count; i++) {
        const dxilc_resource_info *resource = &shader->resources[i];
        const dxilc_root_slot *slot = slot_of(layout, resource);
        if (resource->role == DXILC_ROLE_IMMEDIATES) {
            ID3D12GraphicsCommandList_SetComputeRoot32BitConstant(list, slot->parameter, start, 0);
        } else {
            create_view(device, buffers[resource->binding], slot, heap);
            ID3D12GraphicsCommandList_SetComputeRootDescriptorTable(list, slot->parameter, table);
        }
    }
}

static void execute_and_wait(ID3D12Device *device, ID3D12GraphicsCommandList *list) {
    D3D12_COMMAND_QUEUE_DESC desc = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    ID3D12CommandQueue *queue;
    ID3D12Fence *fence;
    CHECK(ID3D12GraphicsCommandList_Close(list));
    CHECK(ID3D12Device_CreateCommandQueue(device, &desc, &IID_ID3D12CommandQueue, (void **)&queue));
    CHECK(ID3D12Device_CreateFence(device, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence, (void **)&fence));
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&list);
    CHECK(ID3D12CommandQueue_Signal(queue, fence, 1));
    CHECK(ID3D12Fence_SetEventOnCompletion(fence, 1, NULL));
}

/* The objects of Direct3D 12 last until the program ends. */
int main(void) {
    dxilc_result *shader = compile_shader(), *layout = fit_root_signature(shader);
    ID3D12Device *device;
    CHECK(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device));

    uint32_t *input, *output;
    ID3D12Resource *buffers[BINDINGS] = {create_buffer(device, &input), create_buffer(device, &output)};
    for (uint32_t i = 0; i < VALUES; i++) input[i] = i * i;

    ID3D12GraphicsCommandList *list = begin_list(device, shader, layout);
    bind_resources(device, list, shader->reflection, layout->reflection, buffers, 1000);
    ID3D12GraphicsCommandList_Dispatch(list, VALUES / shader->reflection->entries[0].workgroup_size[0], 1, 1);
    execute_and_wait(device, list);

    for (int i = 0; i < VALUES; i++) printf("%u\n", (unsigned)output[i]);
    dxilc_result_free(layout);
    dxilc_result_free(shader);
    return EXIT_SUCCESS;
}
