/* A material's `image`. */
#ifndef HX_SNAP_IMAGE_H
#define HX_SNAP_IMAGE_H

#include "formats/snap/writer.h"

hx_status hx_read_image(hx_reader *reader, const hx_node *node, hx_material *material);
void hx_write_image(hx_writer *writer, const hx_material *material);

#endif
