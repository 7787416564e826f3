#include "formats/snap/plan.h"

#include "formats/snap/boxes.h"

static hx_status charge(void *context, hx_box box)
{
    const hx_fill_payer *payer = context;
    return hx_charge_fill(payer->reader, payer->map, box);
}

hx_status hx_read_plan(hx_fill_payer *payer, const hx_node *map, hx_plan *plan)
{
    payer->map = map;
    plan->charge = charge;
    plan->payer = payer;
    return hx_read_rows(payer->reader, map, &plan->rows);
}
