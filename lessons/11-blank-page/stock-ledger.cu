/* Port stock-ledger.original.c. Read stock-ledger.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/stock-ledger */
#include "cuda_check.h"
#include "stock-ledger.h"

void settle_day(Outcome *d_outcomes, const Shelf *d_shelves, int shelf_count,
                const Movement *d_movements, int n)
{
    // TODO: Write the kernels above this function, and launch them here.
}
