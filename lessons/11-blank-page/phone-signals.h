/* Phones, and the masts that serve them. phone-signals.md has the rules. */
#pragma once
#include "c_linkage.h"

typedef struct {
    float x, y; // Kilometres.
    float signal, charge;
    float antenna, cover, wear, credit;
} Phone;

typedef struct {
    float x, y;
    float rent, power;
    float height, noise, load;
} Mast;

/* phone-signals.original.c: one tick, in which phone i is served by masts[serving[i]]. */
C_LINKAGE void network_tick_on_cpu(Phone *phones, int n, const Mast *masts, const int *serving,
                                   float seconds);

/* phone-signals.cu: the same on the GPU. Only that file knows what is in a Network. */
typedef struct Network Network;

/* Takes what it needs from n >= 0 phones and mast_count >= 1 masts. */
C_LINKAGE Network *network_create(const Phone *d_phones, int n, const Mast *d_masts,
                                  int mast_count);
C_LINKAGE void network_tick(Network *network, const int *d_serving, float seconds);
/* Writes all n phones as they are now, with every field. More ticks may follow. */
C_LINKAGE void network_read(const Network *network, Phone *d_phones);
C_LINKAGE void network_free(Network *network);
