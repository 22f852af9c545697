// A kernel frees each node of its list before it reads the link to the next.
#include <stdio.h>

struct Node {
    int value;
    Node *next;
};

__global__ void sum_list(int *out, int n)
{
    Node *head = NULL;
    for (int i = 1; i <= n; i++) {
        Node *node = (Node *)malloc(sizeof(Node));
        node->value = i;
        node->next = head;
        head = node;
    }
    int sum = 0;
    while (head) {
        sum += head->value;
#ifdef FIXED
        Node *next = head->next;
        free(head);
        head = next;
#else
        free(head);
        head = head->next; // FAULT
#endif
    }
    *out = sum;
}

int main(void)
{
    int sum = 0, *d_sum;
    cudaMalloc(&d_sum, sizeof sum);
    sum_list<<<1, 1>>>(d_sum, 10);
    cudaMemcpy(&sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(d_sum);

    int bad = sum != 55;
    puts(bad ? "wrong" : "ok");
    return bad;
}
