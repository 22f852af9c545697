/* The sequential program that assertions.cu ports. */
#include "assertions.h"

void add_up_sales_on_cpu(int *takings, const int *ahead, int shop_count, const Sale *sales, int n)
{
    for (int shop = 0; shop < shop_count; shop++)
        for (int hour = 0; hour < HOURS; hour++) {
            int sum = 0;
            // The shop's hour may fall in head office's yesterday, today or tomorrow.
            for (int day = -1; day <= 1; day++) {
                int start = day * MINUTES_IN_DAY + hour * MINUTES_IN_HOUR - ahead[shop];
                for (int i = 0; i < n; i++)
                    if (sales[i].shop == shop && sales[i].minute >= start &&
                        sales[i].minute < start + MINUTES_IN_HOUR)
                        sum += sales[i].cents;
            }
            takings[shop * HOURS + hour] = sum;
        }
}
