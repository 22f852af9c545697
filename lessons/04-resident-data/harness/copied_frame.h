/* For the benchmark: a round trip that allocates nothing. */
#pragma once
#include "particles.h"

/* Runs one frame on the host's n >= 1 particles, by way of d_room, which has space for them. */
C_LINKAGE void fall_by_copies(Particle *particles, Particle *d_room, int n, float frame_ms);
