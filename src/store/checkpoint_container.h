/* The container format of a checkpoint file: a header, one zstd frame, and a checksum of both. */
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <zstd.h>

typedef struct {
    const void *bytes;
    size_t size;
} ByteRange;

/* Writes the concatenation of `pieces` as the content. On failure, errno has the cause. */
bool container_write(FILE *file, uint32_t version, const ByteRange *pieces, size_t count);

/* Reads the format version from the start of a file. Returns 0 if the header is invalid. */
uint32_t container_version(FILE *file);

typedef struct {
    ZSTD_DCtx *context;
    ZSTD_inBuffer input;
    uint64_t left; /* bytes of content not yet read */
} Container;

/* Verifies the header and the checksum. Call container_close even on failure. */
bool container_open(Container *container, const void *bytes, size_t size, uint32_t newest_version,
                    Error *error);
bool container_read(Container *container, void *buffer, size_t size, Error *error);
void container_close(Container *container);
