/* The file format of DXBC and DXIL: a header with a hash, and a directory of parts. */
#ifndef DXILC_CONTAINER_CONTAINER_H
#define DXILC_CONTAINER_CONTAINER_H

#include "base/job.h"

#define FOURCC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

enum {
    PART_DXIL = FOURCC('D', 'X', 'I', 'L'), /* the program */
    PART_ILDB = FOURCC('I', 'L', 'D', 'B'), /* the program with debug information */
    PART_ILDN = FOURCC('I', 'L', 'D', 'N'), /* the name of the debug file */
    PART_STAT = FOURCC('S', 'T', 'A', 'T'), /* reflection: a program without code, or DXBC's statistics */
    PART_HASH = FOURCC('H', 'A', 'S', 'H'), /* a digest that identifies the program to debuggers and caches */
    PART_SFI0 = FOURCC('S', 'F', 'I', '0'), /* required features */
    PART_ISG1 = FOURCC('I', 'S', 'G', '1'),
    PART_OSG1 = FOURCC('O', 'S', 'G', '1'),
    PART_PSG1 = FOURCC('P', 'S', 'G', '1'),
    PART_PSV0 = FOURCC('P', 'S', 'V', '0'), /* what the runtime checks a pipeline against */
    PART_RDAT = FOURCC('R', 'D', 'A', 'T'), /* the same for a library */
    PART_RTS0 = FOURCC('R', 'T', 'S', '0'), /* a root signature */
    PART_PRIV = FOURCC('P', 'R', 'I', 'V'), /* the user's own bytes */
    PART_VERS = FOURCC('V', 'E', 'R', 'S'), /* the compiler's version */
    PART_SRCI = FOURCC('S', 'R', 'C', 'I'), /* the source */
    PART_PDBI = FOURCC('P', 'D', 'B', 'I'),

    /* DXBC only. */
    PART_SHDR = FOURCC('S', 'H', 'D', 'R'),
    PART_SHEX = FOURCC('S', 'H', 'E', 'X'),
    PART_RDEF = FOURCC('R', 'D', 'E', 'F'),
    PART_ISGN = FOURCC('I', 'S', 'G', 'N'),
    PART_OSGN = FOURCC('O', 'S', 'G', 'N'),
    PART_OSG5 = FOURCC('O', 'S', 'G', '5'),
    PART_PCSG = FOURCC('P', 'C', 'S', 'G'),
    PART_IFCE = FOURCC('I', 'F', 'C', 'E'),
};

enum { CONTAINER_HASH_OFFSET = 4, CONTAINER_HASHED_FROM = 20 };

typedef struct {
    uint32_t tag;
    Bytes data;
} Part;

typedef struct {
    Bytes bytes;       /* as many as the header says; the file may be longer */
    const Part *parts; /* in the directory's order; their data lies inside `bytes` */
    uint32_t count;
    bool tight; /* each part starts where the one before it ends, and the last ends the container, as DXIL requires */
} Container;

/* Whether the file starts with the magic number, which is "DXBC" for both kinds. */
bool container_is(Bytes file);

/* Fails the job if the header or directory is damaged. Neither the hash nor what the parts hold is checked. */
Container container_read(Job *job, Bytes file);

const Part *container_find(const Container *container, uint32_t tag); /* the first, or NULL */

/* Where some of the container's bytes lie in the file, for a diagnostic. */
static inline Span container_span(const Container *container, Bytes inside) {
    uint32_t start = (uint32_t)(inside.data - container->bytes.data);
    return (Span){start, start + (uint32_t)inside.size};
}

/* A tag as printable text. */
typedef struct {
    char text[5];
} PartName;

PartName part_name(uint32_t tag);

/* What a DXIL, ILDB or STAT part holds. */
typedef struct {
    uint32_t stage;        /* a Stage, unless a file says otherwise */
    uint32_t model;        /* 0x62 for 6.2 */
    uint32_t dxil_version; /* 0x102 for 1.2 */
    Bytes bitcode;
} Program;

/* Fails the job if the part's header is damaged. */
Program program_read(Job *job, const Container *container, const Part *part);
Bytes program_write(Arena *arena, Program program);

/* The bypass hash is sixteen 01 bytes, which only recent runtimes accept. */
typedef enum { SIGN_HASH, SIGN_BYPASS } Signing;

/* A signed container of these parts, in this order; its bytes are the caller's to change. A HASH part that is given no
 * data receives the digest of the DXIL part's bitcode. Put it after the DXIL part: then the two hashes are computed
 * side by side, in little more than the time of one. */
Container container_write(Job *job, const Part *parts, uint32_t count, Signing signing);

/* These two change the container's bytes, which must be writable. */
void container_sign(const Container *container, Signing signing);
void container_sign_patched(Job *job, const Container *container, Signing signing); /* renews the HASH part too */

typedef enum { HASH_IS_RIGHT, HASH_IS_WRONG, HASH_IS_ZERO, HASH_IS_BYPASS, HASH_IS_PREVIEW_BYPASS } HashVerdict;

HashVerdict container_check_hash(const Container *container);

/* Checks one container and signs a changed copy, in little more time than either takes. A HASH part stays as it is. */
HashVerdict container_check_and_sign_copy(const Container *original, const Container *copy, Signing signing);

#endif
