#include "render/display/vision.h"
void hx_vision_apply(hx_vision vision, hx_frame *frame)
{
    (void)vision, (void)frame;
}
