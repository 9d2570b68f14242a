/* The job loop. Every packet, on stdin and stdout, is a 32-bit size and that many bytes.
 * A request is a list of records: kind, size of the fields, size of the data, the fields, the data
 * padded to 4 bytes. The answer is one packet per output, then an empty one, then the error text, if any. */
#define INITGUID
#include "run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum kind { SHADER, BUFFER, TEXTURE, SAMPLER, TARGET, DEPTH, ATTRIBUTE, VERTEX_BUFFER, DISPATCH, DRAW, KIND_COUNT };

static const size_t field_sizes[KIND_COUNT] = {
    [SHADER] = sizeof(struct shader_record),
    [BUFFER] = sizeof(struct buffer_record),
    [TEXTURE] = sizeof(struct texture_record),
    [SAMPLER] = sizeof(struct sampler_record),
    [TARGET] = sizeof(struct target_record),
    [DEPTH] = sizeof(struct depth_record),
    [ATTRIBUTE] = sizeof(struct attribute_record),
    [VERTEX_BUFFER] = sizeof(uint32_t),
    [DISPATCH] = 3 * sizeof(uint32_t),
    [DRAW] = sizeof(struct draw_record),
};

static jmp_buf on_failure;
static char error[256];

void fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(error, sizeof(error), format, args);
    va_end(args);
    longjmp(on_failure, 1);
}

void check(HRESULT result, const char *what) {
    if (FAILED(result)) fail("%s failed with 0x%08x", what, (unsigned)result);
}

unsigned next_index(unsigned *count, unsigned limit) {
    if (*count == limit) fail("the job has more than %u objects of one kind", limit);
    return (*count)++;
}

/* Releases the object when the job ends. */
void own(struct job *job, void *object) { job->objects[next_index(&job->object_count, MAX_OBJECTS)] = object; }

void reply(const void *data, size_t size) {
    uint32_t header = size;
    fwrite(&header, sizeof(header), 1, stdout);
    fwrite(data, 1, size, stdout);
}

static void apply(struct job *job, enum kind kind, const void *fields, struct bytes data) {
    const uint32_t *words = fields;
    switch (kind) {
    case SHADER: add_shader(job, fields, data); break;
    case BUFFER: add_buffer(job, fields, data); break;
    case TEXTURE: add_texture(job, fields, data); break;
    case SAMPLER: add_sampler(job, fields); break;
    case TARGET: add_target(job, fields); break;
    case DEPTH: add_depth(job, fields); break;
    case ATTRIBUTE: add_attribute(job, fields, (const char *)data.data); break;
    case VERTEX_BUFFER: add_vertex_buffer(job, words[0], data); break;
    case DISPATCH: dispatch(job, words); break;
    case DRAW: draw(job, fields, data); break;
    case KIND_COUNT: break;
    }
}

static void record_commands(struct job *job, struct bytes request) {
    for (size_t at = 0; at < request.size;) {
        const struct { uint32_t kind, field_size, data_size; } *header = (const void *)(request.data + at);
        if (request.size - at < sizeof(*header) || header->kind >= KIND_COUNT ||
            header->field_size != field_sizes[header->kind])
            fail("records.py and the runner disagree on a record; run d3d12/setup again");
        const uint8_t *fields = request.data + at + sizeof(*header);
        at += sizeof(*header) + header->field_size + (((size_t)header->data_size + 3) & ~(size_t)3);
        if (at > request.size) fail("truncated record");
        apply(job, header->kind, fields, (struct bytes){fields + header->field_size, header->data_size});
    }
}

static void run_job(struct job *job, ID3D12CommandQueue *queue, struct bytes request) {
    ID3D12CommandAllocator *allocator;
    ID3D12Fence *fence;

    if (setjmp(on_failure)) return;
    check(ID3D12Device_CreateCommandAllocator(job->device, D3D12_COMMAND_LIST_TYPE_DIRECT, &IID_ID3D12CommandAllocator,
                                              (void **)&allocator),
          "CreateCommandAllocator");
    own(job, allocator);
    check(ID3D12Device_CreateCommandList(job->device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator, NULL,
                                         &IID_ID3D12GraphicsCommandList, (void **)&job->list),
          "CreateCommandList");
    own(job, job->list);
    check(ID3D12Device_CreateFence(job->device, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence, (void **)&fence),
          "CreateFence");
    own(job, fence);

    record_commands(job, request);
    for (unsigned i = 0; i < job->output_count; i++) copy_output(job, &job->outputs[i]);
    check(ID3D12GraphicsCommandList_Close(job->list), "Close");
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&job->list);
    check(ID3D12CommandQueue_Signal(queue, fence, 1), "Signal");
    check(ID3D12Fence_SetEventOnCompletion(fence, 1, NULL), "SetEventOnCompletion");
    check(ID3D12Device_GetDeviceRemovedReason(job->device), "the device");
    for (unsigned i = 0; i < job->output_count; i++) reply_output(job, &job->outputs[i]);
}

int main(void) {
    static struct job job;
    const D3D12_COMMAND_QUEUE_DESC queue_desc = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    ID3D12CommandQueue *queue;
    ID3D12Device *device;
    uint32_t size;

    if (FAILED(D3D12CreateDeviceVKD3D(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device,
                                      VKD3D_API_VERSION_2_1)) ||
        FAILED(ID3D12Device_CreateCommandQueue(device, &queue_desc, &IID_ID3D12CommandQueue, (void **)&queue))) {
        fputs("cannot create a Direct3D 12 device\n", stderr);
        return 1;
    }
    while (fread(&size, sizeof(size), 1, stdin) == 1) {
        uint8_t *request = malloc(size);
        if (!request || fread(request, 1, size, stdin) != size) return 1;
        job = (struct job){.device = device};
        error[0] = '\0';
        run_job(&job, queue, (struct bytes){request, size});
        while (job.object_count) IUnknown_Release(job.objects[--job.object_count]);
        free(request);
        reply("", 0);
        reply(error, strlen(error));
        fflush(stdout);
    }
    return 0;
}
