/* The sequential program that stock-ledger.cu ports. */
#include "stock-ledger.h"

static Outcome at_opening(Shelf shelf)
{
    Outcome start = {shelf.stock, 0};
    return start;
}

static Outcome after_movement(Outcome before, int capacity, int amount)
{
    Outcome after = {before.stock + amount, before.penalty};
    if (after.stock > capacity)
        after.stock = capacity;
    if (after.stock < 0) {
        after.penalty += -after.stock;
        after.stock = 0;
    }
    return after;
}

void settle_day_on_cpu(Outcome *outcomes, const Shelf *shelves, int shelf_count,
                       const Movement *movements, int n)
{
    for (int s = 0; s < shelf_count; s++)
        outcomes[s] = at_opening(shelves[s]);
    for (int i = 0; i < n; i++) {
        int s = movements[i].shelf;
        outcomes[s] = after_movement(outcomes[s], shelves[s].capacity, movements[i].amount);
    }
}
