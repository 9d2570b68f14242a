/* Runs one dispatch or draw on Direct3D 12 under the caller's own root signature. Standard input holds commands, each a
 * word and its arguments; root_runner.py writes them. It prints each buffer's words on a line. */
#define COBJMACROS
#define INITGUID
#define WIDL_C_INLINE_WRAPPERS
#include <vkd3d_utils.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RESOURCES = 32, MAX_ATTRIBUTES = 8, MAX_FILE = 1 << 20, HEAP_SIZE = 2048, BUFFER_WORDS = 256 };
enum { ROW_PITCH = D3D12_TEXTURE_DATA_PITCH_ALIGNMENT };

static ID3D12Device *device;
static ID3D12GraphicsCommandList *list;
static ID3D12DescriptorHeap *heaps[D3D12_DESCRIPTOR_HEAP_TYPE_RTV + 1];
static ID3D12Resource *resources[MAX_RESOURCES];
static uint32_t *contents[MAX_RESOURCES]; /* NULL for a texture */
static unsigned resource_count;
static D3D12_INPUT_ELEMENT_DESC attributes[MAX_ATTRIBUTES];
static D3D12_COMPUTE_PIPELINE_STATE_DESC compute;
static D3D12_GRAPHICS_PIPELINE_STATE_DESC graphics = {.InputLayout = {attributes, 0}};

#define REQUIRE(holds) ((holds) ? (void)0 : (fprintf(stderr, "failed: %s\n", #holds), exit(EXIT_FAILURE)))
#define CHECK(call) REQUIRE(SUCCEEDED(call))

/* Direct3D 12 has each of these calls twice. */
#define SET_ROOT(what, ...)                                                            \
    (compute.CS.BytecodeLength ? list->lpVtbl->SetComputeRoot##what(list, __VA_ARGS__) \
                               : list->lpVtbl->SetGraphicsRoot##what(list, __VA_ARGS__))

/* Arguments. */

static const char *word(void) {
    static char text[256];
    REQUIRE(scanf("%255s", text) == 1);
    return text;
}

static uint32_t number(void) { return (uint32_t)strtoul(word(), NULL, 10); }
static ID3D12Resource *resource(void) { return resources[number() % MAX_RESOURCES]; }

static D3D12_GPU_VIRTUAL_ADDRESS address(void) {
    D3D12_GPU_VIRTUAL_ADDRESS start = ID3D12Resource_GetGPUVirtualAddress(resource());
    return start + number();
}

static D3D12_SHADER_BYTECODE file(void) {
    FILE *stream = fopen(word(), "rb");
    void *data = malloc(MAX_FILE);
    REQUIRE(stream && data);
    size_t size = fread(data, 1, MAX_FILE, stream);
    fclose(stream);
    return (D3D12_SHADER_BYTECODE){data, size};
}

static size_t descriptor_offset(D3D12_DESCRIPTOR_HEAP_TYPE type) {
    return (size_t)number() * ID3D12Device_GetDescriptorHandleIncrementSize(device, type);
}

static D3D12_CPU_DESCRIPTOR_HANDLE descriptor(D3D12_DESCRIPTOR_HEAP_TYPE type) {
    D3D12_CPU_DESCRIPTOR_HANDLE start = ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(heaps[type]);
    return (D3D12_CPU_DESCRIPTOR_HANDLE){start.ptr + descriptor_offset(type)};
}

/* Resources. */

static ID3D12Resource *create(D3D12_HEAP_PROPERTIES heap, D3D12_RESOURCE_DESC desc, D3D12_RESOURCE_STATES state) {
    REQUIRE(resource_count < MAX_RESOURCES);
    desc.DepthOrArraySize = desc.MipLevels = desc.SampleDesc.Count = 1;
    CHECK(ID3D12Device_CreateCommittedResource(device, &heap, D3D12_HEAP_FLAG_NONE, &desc, state, NULL,
                                               &IID_ID3D12Resource, (void **)&resources[resource_count]));
    return resources[resource_count++];
}

static void add_buffer(void) {
    D3D12_HEAP_PROPERTIES heap = {D3D12_HEAP_TYPE_CUSTOM, D3D12_CPU_PAGE_PROPERTY_WRITE_BACK, D3D12_MEMORY_POOL_L0, 0,
                                  0};
    D3D12_RESOURCE_DESC desc = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER, .Width = 4 * BUFFER_WORDS, .Height = 1};
    desc.Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR;
    desc.Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
    uint32_t **words = &contents[resource_count];
    CHECK(ID3D12Resource_Map(create(heap, desc, D3D12_RESOURCE_STATE_COMMON), 0, NULL, (void **)words));
    for (unsigned i = 0; i < BUFFER_WORDS; i++) (*words)[i] = number();
}

static ID3D12Resource *create_texture(DXGI_FORMAT format, D3D12_RESOURCE_FLAGS flags, D3D12_RESOURCE_STATES state) {
    D3D12_RESOURCE_DESC desc = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D, .Format = format, .Flags = flags};
    desc.Width = number();
    desc.Height = number();
    return create((D3D12_HEAP_PROPERTIES){.Type = D3D12_HEAP_TYPE_DEFAULT}, desc, state);
}

static void transition(ID3D12Resource *texture, D3D12_RESOURCE_STATES before, D3D12_RESOURCE_STATES after) {
    D3D12_RESOURCE_BARRIER barrier = {.Transition = {texture, 0, before, after}};
    ID3D12GraphicsCommandList_ResourceBarrier(list, 1, &barrier);
}

static void copy_texels(ID3D12Resource *texture, ID3D12Resource *buffer, bool into_texture) {
    D3D12_RESOURCE_DESC desc = ID3D12Resource_GetDesc(texture);
    D3D12_TEXTURE_COPY_LOCATION ends[2] = {
        {.pResource = texture, .Type = D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX},
        {.pResource = buffer,
         .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
         .PlacedFootprint.Footprint = {desc.Format, (UINT)desc.Width, desc.Height, 1, ROW_PITCH}},
    };
    ID3D12GraphicsCommandList_CopyTextureRegion(list, &ends[!into_texture], 0, 0, 0, &ends[into_texture], NULL);
}

/* It takes its texels from a buffer, and comes with its view. */
static void add_texture(void) {
    D3D12_CPU_DESCRIPTOR_HANDLE view = descriptor(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    bool writable = number();
    ID3D12Resource *texture = create_texture(number(), writable ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS : 0,
                                             D3D12_RESOURCE_STATE_COPY_DEST);
    copy_texels(texture, resource(), true);
    transition(texture, D3D12_RESOURCE_STATE_COPY_DEST,
               writable ? D3D12_RESOURCE_STATE_UNORDERED_ACCESS
                        : D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE | D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE);
    if (writable)
        ID3D12Device_CreateUnorderedAccessView(device, texture, NULL, NULL, view);
    else
        ID3D12Device_CreateShaderResourceView(device, texture, NULL, view);
}

static void add_cbv(void) {
    D3D12_CPU_DESCRIPTOR_HANDLE view = descriptor(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    ID3D12Device_CreateConstantBufferView(device, &(D3D12_CONSTANT_BUFFER_VIEW_DESC){address(), 256}, view);
}

/* A stride of 0 is raw. */
static void add_srv(void) {
    D3D12_CPU_DESCRIPTOR_HANDLE view = descriptor(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    uint32_t elements = number(), stride = number();
    D3D12_SHADER_RESOURCE_VIEW_DESC desc = {stride ? DXGI_FORMAT_UNKNOWN : DXGI_FORMAT_R32_TYPELESS,
                                            D3D12_SRV_DIMENSION_BUFFER, D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
                                            .Buffer = {0, elements, stride, stride ? 0 : D3D12_BUFFER_SRV_FLAG_RAW}};
    ID3D12Device_CreateShaderResourceView(device, resource(), &desc, view);
}

static void add_uav(void) {
    D3D12_CPU_DESCRIPTOR_HANDLE view = descriptor(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    D3D12_UNORDERED_ACCESS_VIEW_DESC desc = {
        DXGI_FORMAT_R32_TYPELESS, D3D12_UAV_DIMENSION_BUFFER,
        .Buffer = {.NumElements = BUFFER_WORDS, .Flags = D3D12_BUFFER_UAV_FLAG_RAW}};
    ID3D12Device_CreateUnorderedAccessView(device, resource(), NULL, &desc, view);
}

static void add_sampler(void) {
    D3D12_CPU_DESCRIPTOR_HANDLE view = descriptor(D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER);
    D3D12_SAMPLER_DESC desc = {.MaxAnisotropy = 1};
    desc.AddressU = desc.AddressV = desc.AddressW = number();
    desc.ComparisonFunc = number();
    desc.Filter = desc.ComparisonFunc ? D3D12_FILTER_COMPARISON_MIN_MAG_MIP_POINT : D3D12_FILTER_MIN_MAG_MIP_POINT;
    ID3D12Device_CreateSampler(device, &desc, view);
}

/* The pipeline and its root arguments. */

static void set_compute_shader(void) { compute.CS = file(); }

static void set_graphics_shaders(void) {
    graphics.VS = file();
    graphics.PS = file();
}

static void set_root_signature(void) {
    D3D12_SHADER_BYTECODE blob = file();
    CHECK(ID3D12Device_CreateRootSignature(device, 0, blob.pShaderBytecode, blob.BytecodeLength,
                                           &IID_ID3D12RootSignature, (void **)&compute.pRootSignature));
    graphics.pRootSignature = compute.pRootSignature;
    SET_ROOT(Signature, compute.pRootSignature);
}

static void set_constant(void) {
    uint32_t parameter = number(), index = number();
    SET_ROOT(32BitConstant, parameter, number(), index);
}

static void set_root_cbv(void) {
    uint32_t parameter = number();
    SET_ROOT(ConstantBufferView, parameter, address());
}

static void set_root_uav(void) {
    uint32_t parameter = number();
    SET_ROOT(UnorderedAccessView, parameter, address());
}

static void set_table(void) {
    uint32_t parameter = number(), type = number() % 2;
    D3D12_GPU_DESCRIPTOR_HANDLE start = ID3D12DescriptorHeap_GetGPUDescriptorHandleForHeapStart(heaps[type]);
    start.ptr += descriptor_offset(type);
    SET_ROOT(DescriptorTable, parameter, start);
}

static void add_attribute(void) {
    REQUIRE(graphics.InputLayout.NumElements < MAX_ATTRIBUTES);
    D3D12_INPUT_ELEMENT_DESC *attribute = &attributes[graphics.InputLayout.NumElements++];
    attribute->SemanticName = strdup(word());
    attribute->SemanticIndex = number();
    attribute->Format = number();
    attribute->AlignedByteOffset = D3D12_APPEND_ALIGNED_ELEMENT;
}

static void set_vertices(void) {
    D3D12_VERTEX_BUFFER_VIEW view = {address(), 4 * BUFFER_WORDS, 0};
    view.StrideInBytes = number();
    ID3D12GraphicsCommandList_IASetVertexBuffers(list, 0, 1, &view);
}

static void dispatch(void) {
    ID3D12PipelineState *pipeline;
    uint32_t x = number(), y = number(), z = number();
    CHECK(ID3D12Device_CreateComputePipelineState(device, &compute, &IID_ID3D12PipelineState, (void **)&pipeline));
    ID3D12GraphicsCommandList_SetPipelineState(list, pipeline);
    ID3D12GraphicsCommandList_Dispatch(list, x, y, z);
}

static void set_graphics_pipeline(DXGI_FORMAT format) {
    ID3D12PipelineState *pipeline;
    graphics.BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL;
    graphics.SampleMask = UINT32_MAX;
    graphics.RasterizerState.FillMode = D3D12_FILL_MODE_SOLID;
    graphics.RasterizerState.CullMode = D3D12_CULL_MODE_NONE;
    graphics.PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE;
    graphics.NumRenderTargets = graphics.SampleDesc.Count = 1;
    graphics.RTVFormats[0] = format;
    CHECK(ID3D12Device_CreateGraphicsPipelineState(device, &graphics, &IID_ID3D12PipelineState, (void **)&pipeline));
    ID3D12GraphicsCommandList_SetPipelineState(list, pipeline);
    ID3D12GraphicsCommandList_IASetPrimitiveTopology(list, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

/* One triangle, whose pixels end in a buffer. */
static void draw(void) {
    ID3D12Resource *target = create_texture(DXGI_FORMAT_R32G32B32A32_FLOAT, D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET,
                                            D3D12_RESOURCE_STATE_RENDER_TARGET);
    D3D12_RESOURCE_DESC desc = ID3D12Resource_GetDesc(target);
    D3D12_CPU_DESCRIPTOR_HANDLE view =
        ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(heaps[D3D12_DESCRIPTOR_HEAP_TYPE_RTV]);
    uint32_t first_vertex = number(), first_instance = number();
    set_graphics_pipeline(desc.Format);
    ID3D12Device_CreateRenderTargetView(device, target, NULL, view);
    ID3D12GraphicsCommandList_OMSetRenderTargets(list, 1, &view, FALSE, NULL);
    ID3D12GraphicsCommandList_RSSetViewports(list, 1, &(D3D12_VIEWPORT){0, 0, desc.Width, desc.Height, 0, 1});
    ID3D12GraphicsCommandList_RSSetScissorRects(list, 1, &(D3D12_RECT){0, 0, desc.Width, desc.Height});
    ID3D12GraphicsCommandList_DrawInstanced(list, 3, 1, first_vertex, first_instance);
    transition(target, D3D12_RESOURCE_STATE_RENDER_TARGET, D3D12_RESOURCE_STATE_COPY_SOURCE);
    copy_texels(target, resource(), false);
}

static void begin(void) {
    ID3D12CommandAllocator *allocator;
    CHECK(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device));
    CHECK(ID3D12Device_CreateCommandAllocator(device, D3D12_COMMAND_LIST_TYPE_DIRECT, &IID_ID3D12CommandAllocator,
                                              (void **)&allocator));
    CHECK(ID3D12Device_CreateCommandList(device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator, NULL,
                                         &IID_ID3D12GraphicsCommandList, (void **)&list));
    for (D3D12_DESCRIPTOR_HEAP_TYPE type = 0; type <= D3D12_DESCRIPTOR_HEAP_TYPE_RTV; type++) {
        D3D12_DESCRIPTOR_HEAP_DESC desc = {.Type = type, .NumDescriptors = HEAP_SIZE};
        if (type != D3D12_DESCRIPTOR_HEAP_TYPE_RTV) desc.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE;
        CHECK(ID3D12Device_CreateDescriptorHeap(device, &desc, &IID_ID3D12DescriptorHeap, (void **)&heaps[type]));
    }
    ID3D12GraphicsCommandList_SetDescriptorHeaps(list, 2, heaps);
}

static void execute_and_print(void) {
    D3D12_COMMAND_QUEUE_DESC desc = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    ID3D12CommandQueue *queue;
    ID3D12Fence *fence;
    CHECK(ID3D12GraphicsCommandList_Close(list));
    CHECK(ID3D12Device_CreateCommandQueue(device, &desc, &IID_ID3D12CommandQueue, (void **)&queue));
    CHECK(ID3D12Device_CreateFence(device, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence, (void **)&fence));
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&list);
    CHECK(ID3D12CommandQueue_Signal(queue, fence, 1));
    CHECK(ID3D12Fence_SetEventOnCompletion(fence, 1, NULL));
    for (unsigned i = 0; i < resource_count; i++) {
        for (unsigned at = 0; contents[i] && at < BUFFER_WORDS; at++) printf("%u ", contents[i][at]);
        putchar('\n');
    }
}

static const struct {
    const char *name;
    void (*run)(void);
} commands[] = {
    {"buffer", add_buffer},
    {"texture", add_texture},
    {"cbv", add_cbv},
    {"srv", add_srv},
    {"uav", add_uav},
    {"sampler", add_sampler},
    {"compute", set_compute_shader},
    {"graphics", set_graphics_shaders},
    {"root-signature", set_root_signature},
    {"constant", set_constant},
    {"root-cbv", set_root_cbv},
    {"root-uav", set_root_uav},
    {"table", set_table},
    {"attribute", add_attribute},
    {"vertices", set_vertices},
    {"dispatch", dispatch},
    {"draw", draw},
};

int main(void) {
    begin();
    for (const char *name = word(); strcmp(name, "end") != 0; name = word()) {
        size_t i = 0;
        while (strcmp(commands[i].name, name) != 0) REQUIRE(++i < sizeof commands / sizeof *commands);
        commands[i].run();
    }
    execute_and_print();
    return EXIT_SUCCESS;
}
