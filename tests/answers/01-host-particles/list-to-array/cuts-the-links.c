// Expect wrong-result: assigning a whole node clears its link.
// Says: changed a node's link
#include "particles.h"

int list_length(const Node *head)
{
    return head ? 1 + list_length(head->next) : 0;
}

void list_to_array(const Node *head, Particle *particles)
{
    for (; head; head = head->next)
        *particles++ = head->particle;
}

void array_to_list(const Particle *particles, Node *head)
{
    while (head) {
        Node *next = head->next;
        *head = (Node){.particle = *particles++};
        head = next;
    }
}
