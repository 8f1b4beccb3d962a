#include "store/checkpoint_container.h"

#include "base/machine.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>

#define MAGIC "\211ECOTONE"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "checkpoints are little-endian");

/* Floats barely compress, and on other data the fastest level is about as good as the rest. */
enum { COMPRESSION_LEVEL = 1 };

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t inverse; /* ~version, so that a damaged version is not mistaken for a newer format */
    uint64_t content_bytes;
} Header;

typedef struct {
    FILE *file;
    ZSTD_CCtx *context;
    XXH3_state_t *checksum;
} Writer;

static bool write_hashed(const Writer *writer, const void *bytes, size_t size)
{
    XXH3_64bits_update(writer->checksum, bytes, size);
    return fwrite(bytes, 1, size, writer->file) == size;
}

static bool compress(const Writer *writer, ByteRange piece, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer input = {piece.bytes, piece.size, 0};
    for (size_t pending = 1; input.pos < input.size || (directive == ZSTD_e_end && pending > 0);) {
        char block[1 << 16];
        ZSTD_outBuffer output = {block, sizeof block, 0};
        pending = ZSTD_compressStream2(writer->context, &output, &input, directive);
        if (ZSTD_isError(pending))
            errno = ENOMEM;
        if (ZSTD_isError(pending) || !write_hashed(writer, block, output.pos))
            return false;
    }
    return true;
}

static bool write_all(const Writer *writer, uint32_t version, const ByteRange *pieces, size_t count)
{
    Header header = {.version = version, .inverse = ~version};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    for (size_t i = 0; i < count; i++)
        header.content_bytes += pieces[i].size;
    XXH3_64bits_reset(writer->checksum);
    ZSTD_CCtx_setParameter(writer->context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(writer->context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(writer->context, header.content_bytes);

    bool written = write_hashed(writer, &header, sizeof header);
    for (size_t i = 0; i < count && written; i++)
        written = compress(writer, pieces[i], ZSTD_e_continue);
    if (!written || !compress(writer, (ByteRange){0}, ZSTD_e_end))
        return false;
    uint64_t checksum = XXH3_64bits_digest(writer->checksum);
    return write_hashed(writer, &checksum, sizeof checksum);
}

bool container_write(FILE *file, uint32_t version, const ByteRange *pieces, size_t count)
{
    Writer writer = {file, ZSTD_createCCtx(), XXH3_createState()};
    bool written = writer.context && writer.checksum && write_all(&writer, version, pieces, count);
    ZSTD_freeCCtx(writer.context);
    XXH3_freeState(writer.checksum);
    return written;
}

uint32_t container_version(FILE *file)
{
    Header header;
    bool valid = fread(&header, sizeof header, 1, file) == 1 &&
                 memcmp(header.magic, MAGIC, sizeof header.magic) == 0 &&
                 header.version == ~header.inverse;
    return valid ? header.version : 0;
}

/* The cheap checks come first, so that a huge invalid file is rejected without being read. */
bool container_open(Container *container, const void *bytes, size_t size, uint32_t newest_version,
                    Error *error)
{
    *container = (Container){0};
    Header header;
    uint64_t checksum = 0;
    if (memcmp(bytes, MAGIC, MIN(size, sizeof header.magic)) != 0)
        return error_input(error, "this is not an ecotone checkpoint");
    if (size < sizeof header + sizeof checksum)
        return error_input(error, "the checkpoint is cut short");
    memcpy(&header, bytes, sizeof header);
    if (header.version != ~header.inverse)
        return error_input(error, "the checkpoint's header is damaged");
    if (header.version > newest_version)
        return error_input(
            error,
            "the checkpoint has format %u, and this ecotone reads up to %u (it needs a newer one)",
            header.version, newest_version);
    size -= sizeof checksum;
    if (size - sizeof header > ZSTD_compressBound(header.content_bytes))
        return error_input(error, "the checkpoint is damaged: it is longer than its header allows");
    memcpy(&checksum, (const char *)bytes + size, sizeof checksum);
    if (checksum != XXH3_64bits(bytes, size))
        return error_input(error, "the checkpoint is damaged or cut short: its checksum is wrong");
    if (header.content_bytes > machine_memory())
        return error_failed(error, "the checkpoint needs %s of memory, and the limit here is %s",
                            text_of_bytes((double)header.content_bytes).text,
                            text_of_bytes((double)machine_memory()).text);

    *container = (Container){ZSTD_createDCtx(), {bytes, size, sizeof header}, header.content_bytes};
    return container->context || error_no_memory(error);
}

bool container_read(Container *container, void *buffer, size_t size, Error *error)
{
    ZSTD_outBuffer output = {buffer, MIN(size, container->left), 0};
    for (size_t before = SIZE_MAX;
         output.pos < output.size && before != output.pos + container->input.pos;) {
        before = output.pos + container->input.pos;
        size_t result = ZSTD_decompressStream(container->context, &output, &container->input);
        if (ZSTD_isError(result))
            return error_input(error, "the checkpoint is damaged: %s", ZSTD_getErrorName(result));
    }
    container->left -= output.pos;
    return output.pos == size || error_input(error, "the checkpoint is damaged: it ends too soon");
}

void container_close(Container *container)
{
    ZSTD_freeDCtx(container->context);
}
