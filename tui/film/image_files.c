#include "tui/film/image_files.h"

#include "tui/draw/palette.h"

#include <png.h>

enum { COLOURS = 256 };

static void fill_palette(uint8_t rgb[COLOURS][3])
{
    for (int colour = 0; colour < COLOURS; colour++)
        palette_rgb(colour, rgb[colour]);
}

static int write_bytes(void *file, const uint8_t *bytes, const size_t count)
{
    return fwrite(bytes, 1, count, file) == count ? 0 : -1;
}

CGIF *gif_open(FILE *file, const Image *image)
{
    uint8_t rgb[COLOURS][3];
    fill_palette(rgb);
    return cgif_newgif(&(CGIF_Config){.pGlobalPalette = rgb[0],
                                      .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                      .width = (uint16_t)image->width,
                                      .height = (uint16_t)image->height,
                                      .numGlobalPaletteEntries = COLOURS,
                                      .pWriteFn = write_bytes,
                                      .pContext = file});
}

bool gif_add_frame(CGIF *gif, const Image *image, int hundredths)
{
    return cgif_addframe(gif, &(CGIF_FrameConfig){.pImageData = image->pixels,
                                                  .delay = (uint16_t)hundredths}) == CGIF_OK;
}

bool png_put(const void *context, FILE *file)
{
    const Image *image = context;
    uint8_t rgb[COLOURS][3];
    fill_palette(rgb);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (uint32_t)image->width,
                     .height = (uint32_t)image->height,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .colormap_entries = COLOURS};
    return png_image_write_to_stdio(&png, file, 0, image->pixels, 0, rgb);
}
