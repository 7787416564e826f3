/* An open file as a backing. The command line uses it too; it is not installed. */
#ifndef HX_LIBRARY_BACKING_H
#define HX_LIBRARY_BACKING_H

#include "formats/io.h"

/* Keeps a regular file open, with a descriptor of its own, if `bytes` are all of it and it may come
 * to be paged. Otherwise, or if the system refuses, the backing is empty. */
hx_backing hx_backing_if_pageable(int descriptor, hx_bytes bytes);

#endif
