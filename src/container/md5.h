/* MD5 (RFC 1321), and the variant with its own padding that signs containers. Neither gives any security. */
#ifndef DXILC_CONTAINER_MD5_H
#define DXILC_CONTAINER_MD5_H

#include "base/str.h"

enum { MD5_SIZE = 16 };

/* A hash under way. */
typedef struct {
    uint32_t state[4];
    Bytes message;
    size_t done; /* bytes, in whole blocks */
} Md5;

Md5 md5_start(Bytes message);

/* Advances both hashes by the whole blocks in their next `size` bytes. Each step of MD5 waits for the one before it,
 * so a processor runs two hashes almost as fast as one. */
void md5_advance_both(Md5 *x, Md5 *y, size_t size);

void md5_finish(Md5 *md5, uint8_t digest[MD5_SIZE]);
void md5_finish_container(Md5 *md5, uint8_t digest[MD5_SIZE]);

#endif
