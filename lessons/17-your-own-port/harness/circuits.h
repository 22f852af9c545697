/* Prints the circuits that faulty-gates is given. */
#pragma once
#include "kit/declared.h"

/* Gate k is fed by the one before it, so that the circuit is deep, and by others at random. One in
 * 16 is passed over, and may matter to no output. */
static void print_gate(trial *t, int k, int input_count, int gate_count, int most_pins)
{
    static const char *const kinds[] = {"and", "nand", "or", "nor", "xor", "xnor", "xor", "xnor"};
    if (k < input_count) {
        printf("g%d in\n", k);
        return;
    }
    bool is_output = (gate_count - 1 - k) % 9 == 0;
    int more_count = is_output ? 0 : k % 7 == 3 ? most_pins - 1 : k % 3;
    printf("g%d %s g%d", k, is_output ? "out" : kinds[random_below(8)], k - 1 - (k % 16 == 15));
    for (int pin = 0; pin < more_count; pin++)
        printf(" g%d", random_below(k));
    printf("\n");
}

/* The lines are shuffled, so the file's order will not do for working out the values. */
static void print_circuit(trial *t, int gate_count, int most_pins)
{
    int *order = trial_scratch(t, gate_count, sizeof(int));
    for (int k = 0; k < gate_count; k++) {
        int other = random_below(k + 1);
        order[k] = order[other];
        order[other] = k;
    }
    for (int k = 0; k < gate_count; k++)
        print_gate(t, order[k], 1 + gate_count / 6, gate_count, most_pins);
}
