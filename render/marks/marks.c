#include "render/marks/marks.h"
struct hx_marks {
    const hx_allocator *allocator;
};
hx_marks *hx_marks_create(const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    (void)columns, (void)rows;
    hx_marks *m = hx_allocate(allocator, 1, sizeof *m);
    if (m) {
        m->allocator = allocator;
    }
    return m;
}
void hx_marks_destroy(hx_marks *marks)
{
    if (marks) {
        hx_release(marks->allocator, marks);
    }
}
void hx_marks_find(hx_marks *marks, const hx_stage *stage)
{
    (void)marks, (void)stage;
}
void hx_marks_draw(hx_marks *marks, hx_canvas *canvas)
{
    (void)marks, (void)canvas;
}
