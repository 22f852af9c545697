/* The particles of lesson 01, and what the exercises must provide. */
#pragma once

typedef struct {
    float x, y;     // Metres; y is the height.
    float velocity; // Metres a second, downwards.
} Particle;

typedef struct Node {
    Particle particle;
    struct Node *next; // NULL in the last node.
} Node;

/* original.c: moves n particles as far as they fall in one whole second. */
void fall_one_second(Particle *particles, int n);

/* original.c: lines n particles up, `spacing` metres apart, and evens out their velocities. */
void line_up_in_order(Particle *particles, int n, float spacing);

/* frame-time.c: moves n particles, n >= 0, as far as they fall in frame_ms milliseconds. */
void fall(Particle *particles, int n, float frame_ms);

/* list-to-array.c: `head` is the first node of a list, or NULL if the list is empty. The array has
 * one element for each node, in the list's order. None of the three allocates or frees. */
int list_length(const Node *head);
void list_to_array(const Node *head, Particle *particles);
void array_to_list(const Particle *particles, Node *head);

/* any-order.c: sets after[i], and nothing else, to what line_up_in_order makes of before[i].
 * It is called at most once for each i, in no particular order. */
void line_up_round(const Particle *before, Particle *after, int i, float spacing);
