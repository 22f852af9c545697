/* For the benchmark: the part of a round trip that does the work. */
#pragma once
#include "particles.h"

/* Runs one frame on n >= 1 particles that are on the device already. */
C_LINKAGE void fall_on_device(Particle *d_particles, int n, float frame_ms);
