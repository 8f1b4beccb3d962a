/* The outside of a checkpoint: a header, one zstd frame, and a checksum of both. */
#pragma once

#include "base/error.h"

#include <stdio.h>

#include <zstd.h>

typedef struct {
    const void *bytes;
    size_t size;
} ByteRange;

/* The content is the pieces, end to end. On failure, errno has the cause. */
bool container_write(FILE *file, uint32_t version, const ByteRange *pieces, size_t count);

/* From the header at the start of a file, or 0 if that is not a sound one. */
uint32_t container_version(FILE *file);

typedef struct {
    ZSTD_DCtx *context;
    ZSTD_inBuffer input;
    uint64_t left; /* bytes of content not yet read */
} Container;

/* Checks the header and the checksum. Close it even on failure. */
bool container_open(Container *container, const void *bytes, size_t size, uint32_t newest_version,
                    Error *error);
bool container_read(Container *container, void *into, size_t size, Error *error);
void container_close(Container *container);
