/* Loads dxilconv.dll and uses it as callers of Microsoft's do: dxilconv_test DLL */
#include "dxilconv/interfaces.h"

#include <dxilc/dxilc.h>
#include <objbase.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define CALL(object, method, ...) (*(object))->method((void *)(object), __VA_ARGS__)

typedef const ConverterMethods *Converter;
typedef const BlobMethods *Blob;
typedef HRESULT(WINAPI *Create)(REFCLSID, REFIID, void **);
typedef HRESULT(WINAPI *CreateWithAllocator)(IMalloc *, REFCLSID, REFIID, void **);

enum { FIRST_TOKEN = 11, LAST_TOKEN = 17, BAD_OPCODE = 0x010003FF };

/* clang-format off */
static const UINT32 unsigned_shader[] = {
    0x43425844, 0, 0, 0, 0, 1, 72, 1, 36, /* a container of one part, with no checksum */
    0x58454853, 28, 0x00050050, 7,        /* SHEX: cs_5_0 */
    0x0400009B, 8, 4, 2,                  /* dcl_thread_group 8, 4, 2 */
    0x0100003E,                           /* ret */
};
/* clang-format on */

static void check(int holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(1);
}

/* An IMalloc that counts its blocks, and fails once it has given `left` of them. */
static struct { int live, left, references; } heap;

static ULONG STDMETHODCALLTYPE heap_add_reference(IMalloc *self) {
    (void)self;
    return (ULONG)++heap.references;
}

static ULONG STDMETHODCALLTYPE heap_release(IMalloc *self) {
    (void)self;
    return (ULONG)--heap.references;
}

static void *STDMETHODCALLTYPE heap_allocate(IMalloc *self, SIZE_T size) {
    (void)self;
    if (heap.left-- <= 0) return NULL;
    heap.live++;
    return malloc(size);
}

static void STDMETHODCALLTYPE heap_free(IMalloc *self, void *block) {
    (void)self;
    heap.live -= block != NULL;
    free(block);
}

static void converts_to_signed_dxil(Converter *converter) {
    void *dxil;
    UINT32 size;
    WCHAR *messages;
    CHECK(CALL(converter, Convert, unsigned_shader, sizeof unsigned_shader, L"-no-dxil-cleanup", &dxil, &size,
               &messages) == S_OK);
    CHECK(!messages);
    dxilc_result *verdict, *listing;
    CHECK(dxilc_validate(dxil, size, NULL, &verdict) == DXILC_OK);
    CHECK(dxilc_disassemble(dxil, size, NULL, &listing) == DXILC_OK);
    CHECK(strstr((const char *)listing->data, "!{i32 8, i32 4, i32 2}") != NULL);

    void *again;
    CHECK(CALL(converter, Convert, dxil, size, NULL, &again, &size, NULL) == DXC_E_INCORRECT_DXBC);
    dxilc_result_free(listing);
    dxilc_result_free(verdict);
    CoTaskMemFree(dxil);
}

static void says_why_it_refuses(Converter *converter) {
    UINT32 damaged[LAST_TOKEN + 1], size;
    memcpy(damaged, unsigned_shader, sizeof damaged);
    damaged[LAST_TOKEN] = BAD_OPCODE;
    void *dxil;
    WCHAR *messages;
    CHECK(CALL(converter, Convert, damaged, sizeof damaged, NULL, &dxil, &size, &messages) == DXC_E_INCORRECT_DXBC);
    CHECK(!dxil && !size && wcsstr(messages, L"unknown opcode"));
    CoTaskMemFree(messages);
    CHECK(CALL(converter, Convert, NULL, 0, NULL, &dxil, &size, NULL) == E_INVALIDARG);
}

static HRESULT convert_in_driver(Converter *converter, Blob **blob) {
    return CALL(converter, ConvertInDriver, &unsigned_shader[FIRST_TOKEN], NULL, 0, NULL, 0, NULL, 0, NULL,
                (void **)blob, NULL);
}

/* The blob outlives the converter. */
static void gives_a_driver_bitcode(Converter *converter) {
    Blob *blob;
    CHECK(convert_in_driver(converter, &blob) == S_OK);
    CHECK((*converter)->unknown.Release((void *)converter) == 0);
    CHECK((*blob)->GetBufferSize((void *)blob) > 4 &&
          !memcmp((*blob)->GetBufferPointer((void *)blob), "BC\xC0\xDE", 4));
    CHECK((*blob)->unknown.Release((void *)blob) == 0);
}

static void follows_the_rules_of_com(Create create, Converter *converter) {
    void *object;
    CHECK(create(&IID_IUnknown, &IID_IDxbcConverter, &object) == REGDB_E_CLASSNOTREG && !object);
    CHECK(create(&CLSID_DxbcConverter, &IID_IDxcBlob, &object) == E_NOINTERFACE && !object);
    CHECK(CALL(converter, unknown.QueryInterface, &IID_IUnknown, &object) == S_OK && object == (void *)converter);
    CHECK((*converter)->unknown.Release(object) == 1);
}

static HRESULT convert_both_ways(CreateWithAllocator create, IMalloc *allocator) {
    Converter *converter;
    HRESULT outcome = create(allocator, &CLSID_DxbcConverter, &IID_IDxbcConverter, (void **)&converter);
    if (FAILED(outcome)) return outcome;
    void *dxil;
    UINT32 size;
    Blob *blob = NULL;
    outcome = CALL(converter, Convert, unsigned_shader, sizeof unsigned_shader, NULL, &dxil, &size, NULL);
    CoTaskMemFree(dxil);
    if (SUCCEEDED(outcome)) outcome = convert_in_driver(converter, &blob);
    if (blob) (*blob)->unknown.Release((void *)blob);
    (*converter)->unknown.Release((void *)converter);
    return outcome;
}

static void survives_each_failed_allocation(CreateWithAllocator create) {
    IMallocVtbl methods = {
        .AddRef = heap_add_reference, .Release = heap_release, .Alloc = heap_allocate, .Free = heap_free};
    IMalloc allocator = {&methods};
    int allowed = 0;
    for (HRESULT outcome = E_OUTOFMEMORY; FAILED(outcome); allowed++) {
        heap.left = allowed;
        outcome = convert_both_ways(create, &allocator);
        CHECK((outcome == S_OK || outcome == E_OUTOFMEMORY) && !heap.live && !heap.references);
    }
    CHECK(allowed > 4);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    HMODULE library = LoadLibraryA(arguments[1]);
    CHECK(library != NULL);
    Create create = (Create)(void (*)(void))GetProcAddress(library, "DxcCreateInstance");
    CreateWithAllocator create_2 = (CreateWithAllocator)(void (*)(void))GetProcAddress(library, "DxcCreateInstance2");
    CHECK(create && create_2 && !GetProcAddress(library, "dxilc_compile"));

    Converter *converter;
    CHECK(create(&CLSID_DxbcConverter, &IID_IDxbcConverter, (void **)&converter) == S_OK);
    follows_the_rules_of_com(create, converter);
    converts_to_signed_dxil(converter);
    says_why_it_refuses(converter);
    gives_a_driver_bitcode(converter);
    survives_each_failed_allocation(create_2);
    return 0;
}
