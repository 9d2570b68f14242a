/* The COM interfaces of Microsoft's dxilconv.dll, as C sees them. */
#ifndef DXILC_DXILCONV_INTERFACES_H
#define DXILC_DXILCONV_INTERFACES_H

#define COBJMACROS
#include <objbase.h>

static const CLSID CLSID_DxbcConverter = {0x4900391E, 0xB752, 0x4EDD, {0xA8, 0x85, 0x6F, 0xB7, 0x6E, 0x25, 0xAD, 0xDB}};
static const IID IID_IDxbcConverter = {0x5F956ED5, 0x78D1, 0x4B15, {0x82, 0x47, 0xF7, 0x18, 0x76, 0x14, 0xA0, 0x41}};
static const IID IID_IDxcBlob = {0x8BA5FB08, 0x5195, 0x40E2, {0xAC, 0x58, 0x0D, 0x98, 0x9C, 0x3A, 0x01, 0x02}};

#define DXC_E_INCORRECT_DXBC ((HRESULT)0x80AA0004)
#define DXC_E_NOT_SUPPORTED ((HRESULT)0x80AA000B)

typedef struct {
    HRESULT(STDMETHODCALLTYPE *QueryInterface)(void *self, REFIID iid, void **object);
    ULONG(STDMETHODCALLTYPE *AddRef)(void *self);
    ULONG(STDMETHODCALLTYPE *Release)(void *self);
} UnknownMethods;

typedef struct {
    UnknownMethods unknown;
    void *(STDMETHODCALLTYPE *GetBufferPointer)(void *self);
    SIZE_T(STDMETHODCALLTYPE *GetBufferSize)(void *self);
} BlobMethods;

typedef struct {
    UnknownMethods unknown;
    HRESULT(STDMETHODCALLTYPE *Convert)
    (void *self, const void *dxbc, UINT32 dxbc_size, const WCHAR *extra_options, void **dxil, UINT32 *dxil_size,
     WCHAR **messages);
    HRESULT(STDMETHODCALLTYPE *ConvertInDriver)
    (void *self, const UINT32 *tokens, const void *inputs, UINT32 input_count, const void *outputs, UINT32 output_count,
     const void *patch_constants, UINT32 patch_constant_count, const WCHAR *extra_options, void **blob,
     WCHAR **messages);
} ConverterMethods;

HRESULT WINAPI DxcCreateInstance(REFCLSID class_id, REFIID iid, void **object);
HRESULT WINAPI DxcCreateInstance2(IMalloc *allocator, REFCLSID class_id, REFIID iid, void **object);

#endif
