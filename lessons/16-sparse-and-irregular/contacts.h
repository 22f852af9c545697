/* Who touches whom, as rows: body i touches others[e], for e from starts[i] up to starts[i + 1]. */
#pragma once

typedef struct {
    int a, b; // Two different bodies.
} Contact;

/* Makes the n + 1 starts, and 2 * contact_count others: each contact is in both its bodies' rows.
 */
static inline void list_contacts(int *starts, int *others, int n, const Contact *contacts,
                                 int contact_count)
{
    for (int i = 0; i <= n; i++)
        starts[i] = 0;
    for (int c = 0; c < contact_count; c++) {
        starts[contacts[c].a]++;
        starts[contacts[c].b]++;
    }
    for (int i = 1; i <= n; i++)
        starts[i] += starts[i - 1];
    for (int c = contact_count - 1; c >= 0; c--) {
        others[--starts[contacts[c].a]] = contacts[c].b;
        others[--starts[contacts[c].b]] = contacts[c].a;
    }
}
