#include "render/post/post.h"
void hx_post_draw(hx_canvas *canvas)
{
    (void)canvas;
}
