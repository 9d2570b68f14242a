/* dxilconv.dll: Microsoft's IDxbcConverter, over the public API. */
#include "interfaces.h"

#include <dxilc/dxbc.h>
#include <objbase.h>
#include <string.h>

/* A converter, or a blob that owns a result. Neither changes after it is made, so threads may share one. */
typedef struct {
    const UnknownMethods *methods;
    const IID *iid;
    LONG references;
    IMalloc *allocator;
    dxilc_result *result;
} Object;

static Object *new_object(const UnknownMethods *methods, const IID *iid, IMalloc *allocator) {
    Object *object = IMalloc_Alloc(allocator, sizeof *object);
    if (!object) return NULL;
    IMalloc_AddRef(allocator);
    *object = (Object){.methods = methods, .iid = iid, .references = 1, .allocator = allocator};
    return object;
}

static ULONG STDMETHODCALLTYPE add_reference(void *self) {
    return (ULONG)InterlockedIncrement(&((Object *)self)->references);
}

static ULONG STDMETHODCALLTYPE release(void *self) {
    Object *object = self;
    LONG references = InterlockedDecrement(&object->references);
    if (references) return (ULONG)references;
    IMalloc *allocator = object->allocator;
    dxilc_result_free(object->result);
    IMalloc_Free(allocator, object);
    IMalloc_Release(allocator);
    return 0;
}

static HRESULT STDMETHODCALLTYPE query_interface(void *self, REFIID iid, void **object) {
    if (!object) return E_POINTER;
    *object = IsEqualIID(iid, &IID_IUnknown) || IsEqualIID(iid, ((Object *)self)->iid) ? self : NULL;
    if (!*object) return E_NOINTERFACE;
    add_reference(self);
    return S_OK;
}

static void *STDMETHODCALLTYPE blob_data(void *self) { return (void *)((Object *)self)->result->data; }
static SIZE_T STDMETHODCALLTYPE blob_size(void *self) { return ((Object *)self)->result->size; }

static const BlobMethods blob_methods = {{query_interface, add_reference, release}, blob_data, blob_size};

static void *allocate_block(void *allocator, size_t size) { return IMalloc_Alloc((IMalloc *)allocator, size); }
static void release_block(void *allocator, void *block) { IMalloc_Free((IMalloc *)allocator, block); }

static dxilc_options options_for(const Object *converter, dxilc_output output) {
    dxilc_options options = DXILC_DEFAULT_OPTIONS;
    options.allocator = (dxilc_allocator){allocate_block, release_block, converter->allocator};
    options.output = output;
    return options;
}

/* Callers free the text with CoTaskMemFree. */
static WCHAR *wide_copy(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    WCHAR *wide = CoTaskMemAlloc((size_t)length * sizeof *wide);
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static HRESULT report(dxilc_status status, const dxilc_result *result, WCHAR **messages) {
    if (status != DXILC_OK && result && messages) *messages = wide_copy(result->messages);
    switch (status) {
    case DXILC_OK: return S_OK;
    case DXILC_BAD_INPUT: return DXC_E_INCORRECT_DXBC;
    case DXILC_BAD_OPTIONS: return E_INVALIDARG;
    case DXILC_UNSUPPORTED: return DXC_E_NOT_SUPPORTED;
    case DXILC_NO_MEMORY: return E_OUTOFMEMORY;
    default: return E_FAIL;
    }
}

/* Microsoft's converter never reads the checksum, so its callers need not have written one. */
static dxilc_status compile_unchecked(const Object *converter, const void *dxbc, size_t size, dxilc_result **result) {
    enum { HASH_OFFSET = 4, HASH_SIZE = 16, BYPASS_BYTE = 1 };
    uint8_t *copy = IMalloc_Alloc(converter->allocator, size);
    if (!copy) return DXILC_NO_MEMORY;
    memcpy(copy, dxbc, size);
    if (size >= HASH_OFFSET + HASH_SIZE) memset(copy + HASH_OFFSET, BYPASS_BYTE, HASH_SIZE);
    dxilc_options options = options_for(converter, DXILC_OUTPUT_CONTAINER);
    dxilc_status status = dxilc_compile(copy, size, &options, result);
    IMalloc_Free(converter->allocator, copy);
    return status;
}

static HRESULT copy_out(const dxilc_result *result, void **data, UINT32 *size) {
    *data = CoTaskMemAlloc(result->size);
    if (!*data) return E_OUTOFMEMORY;
    memcpy(*data, result->data, result->size);
    *size = (UINT32)result->size;
    return S_OK;
}

/* Neither of Microsoft's two extra options changes what a shader computes. */
static HRESULT STDMETHODCALLTYPE convert(void *self, const void *dxbc, UINT32 dxbc_size, const WCHAR *extra_options,
                                         void **dxil, UINT32 *dxil_size, WCHAR **messages) {
    (void)extra_options;
    if (messages) *messages = NULL;
    if (!dxbc || !dxil || !dxil_size) return E_INVALIDARG;
    *dxil = NULL;
    *dxil_size = 0;
    if (dxilc_language_of(dxbc, dxbc_size) != DXILC_LANGUAGE_DXBC) {
        if (messages) *messages = wide_copy("the input is not a DXBC shader\n");
        return DXC_E_INCORRECT_DXBC;
    }
    dxilc_result *result = NULL;
    dxilc_status status = compile_unchecked(self, dxbc, dxbc_size, &result);
    HRESULT outcome = status == DXILC_OK ? copy_out(result, dxil, dxil_size) : report(status, result, messages);
    dxilc_result_free(result);
    return outcome;
}

static HRESULT STDMETHODCALLTYPE convert_in_driver(void *self, const UINT32 *tokens, const void *inputs,
                                                   UINT32 input_count, const void *outputs, UINT32 output_count,
                                                   const void *patch_constants, UINT32 patch_constant_count,
                                                   const WCHAR *extra_options, void **blob, WCHAR **messages) {
    (void)extra_options;
    if (messages) *messages = NULL;
    if (!tokens || !blob) return E_INVALIDARG;
    *blob = NULL;
    Object *converter = self, *owner = new_object(&blob_methods.unknown, &IID_IDxcBlob, converter->allocator);
    if (!owner) return E_OUTOFMEMORY;
    dxilc_dxbc_tokens shader = {
        tokens, tokens[1], {inputs, input_count}, {outputs, output_count}, {patch_constants, patch_constant_count}};
    dxilc_options options = options_for(converter, DXILC_OUTPUT_BITCODE);
    dxilc_status status = dxilc_compile_dxbc_tokens(&shader, &options, &owner->result);
    HRESULT outcome = report(status, owner->result, messages);
    if (SUCCEEDED(outcome))
        *blob = owner;
    else
        release(owner);
    return outcome;
}

static const ConverterMethods converter_methods = {
    {query_interface, add_reference, release}, convert, convert_in_driver};

static HRESULT create_converter(IMalloc *allocator, REFIID iid, void **object) {
    Object *converter = new_object(&converter_methods.unknown, &IID_IDxbcConverter, allocator);
    if (!converter) return E_OUTOFMEMORY;
    HRESULT outcome = query_interface(converter, iid, object);
    release(converter);
    return outcome;
}

HRESULT WINAPI DxcCreateInstance2(IMalloc *allocator, REFCLSID class_id, REFIID iid, void **object) {
    if (!object) return E_POINTER;
    *object = NULL;
    if (!IsEqualCLSID(class_id, &CLSID_DxbcConverter)) return REGDB_E_CLASSNOTREG;
    if (allocator) return create_converter(allocator, iid, object);
    HRESULT outcome = CoGetMalloc(MEMCTX_TASK, &allocator);
    if (FAILED(outcome)) return outcome;
    outcome = create_converter(allocator, iid, object);
    IMalloc_Release(allocator);
    return outcome;
}

HRESULT WINAPI DxcCreateInstance(REFCLSID class_id, REFIID iid, void **object) {
    return DxcCreateInstance2(NULL, class_id, iid, object);
}
