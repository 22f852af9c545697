/* The particles of lesson 01, and what the exercise must provide. */
#pragma once

typedef struct {
    float x, y;     // Metres; y is the height.
    float velocity; // Metres a second, downwards.
} Particle;

/* original.c: moves n particles as far as they fall in one whole second. */
void fall_one_second(Particle *particles, int n);

/* frame-time.c: moves n particles, n >= 0, as far as they fall in frame_ms milliseconds. */
void fall(Particle *particles, int n, float frame_ms);
