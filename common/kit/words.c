#include "kit/words.h"

#include <math.h>
#include <string.h>

uint32_t words_bits(const void *array, size_t i)
{
    uint32_t bits;
    memcpy(&bits, (const char *)array + i * WORD_BYTES, sizeof bits);
    return bits;
}

double words_value(const words *w, const void *array, size_t i)
{
    uint32_t bits = words_bits(array, i);
    float real;
    memcpy(&real, &bits, sizeof real);
    return w->floats ? (double)real : (double)(int32_t)bits;
}

bool words_match(const words *w, size_t got_at, size_t want_at)
{
    double got = words_value(w, w->got, got_at), want = words_value(w, w->c->want, want_at);
    if (got == want)
        return true;
    double tolerance = w->c->absolute + w->c->relative * fabs(want) +
                       (w->c->slack ? w->c->slack[want_at / w->width] : 0);
    return w->floats && isfinite(want) && fabs(got - want) <= tolerance;
}
