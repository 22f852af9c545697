/* The sequential program that phone-signals.cu ports. */
#include <math.h>

#include "phone-signals.h"

static float signal_of(Phone phone, Mast mast)
{
    float dx = phone.x - mast.x, dy = phone.y - mast.y;
    float distance = sqrtf(dx * dx + dy * dy);
    float sent = mast.power * (1 + mast.height / 50);
    float arrived = sent / (1 + distance);
    return arrived * phone.antenna;
}

/* The charge that a phone uses in a second. */
static float drain_at(float signal)
{
    return 0.2f / (1 + signal);
}

void network_tick_on_cpu(Phone *phones, int n, const Mast *masts, const int *serving, float seconds)
{
    for (int i = 0; i < n; i++) {
        phones[i].signal = signal_of(phones[i], masts[serving[i]]);
        phones[i].charge -= seconds * drain_at(phones[i].signal);
    }
}
