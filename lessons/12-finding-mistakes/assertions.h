/* What a chain of shops takes in each hour, by each shop's own clock. */
#pragma once
#include "c_linkage.h"

enum { HOURS = 24, MINUTES_IN_HOUR = 60, MINUTES_IN_DAY = HOURS * MINUTES_IN_HOUR };

typedef struct {
    int shop;   // From 0 to shop_count - 1.
    int minute; // Of the day, by the clock at head office: from 0 to MINUTES_IN_DAY - 1.
    int cents;
} Sale;

/* assertions.original.c: sets takings[shop * HOURS + hour] for shop_count >= 1 shops, from n >= 0
 * sales. A shop's clock is ahead[shop] minutes ahead of head office's, or behind it if that is
 * negative, and by less than a day. */
C_LINKAGE void add_up_sales_on_cpu(int *takings, const int *ahead, int shop_count,
                                   const Sale *sales, int n);

/* assertions.cu: the same on the GPU, where all three arrays already are. */
C_LINKAGE void add_up_sales(int *d_takings, const int *d_ahead, int shop_count, const Sale *d_sales,
                            int n);
