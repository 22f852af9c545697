#include "kit/driver.h"
#include "scattered_nodes.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    std::vector<Node *> nodes(n);
    scatter_nodes(nodes.data(), (const float *)driver_input(d, "positions", ON_HOST),
                  (const int *)driver_input(d, "anchors", ON_HOST), n);
    std::vector<Node> before(n);
    for (int i = 0; i < n; i++)
        before[i] = *nodes[i];
    float *lengths = (float *)driver_output(d, "lengths", n, sizeof(float), ON_HOST);

    driver_begin(d, "call");
    ropes_on_gpu(lengths, nodes);
    driver_end(d);

    int changed_count = 0;
    for (int i = 0; i < n; i++) {
        Node a = before[i], b = *nodes[i];
        changed_count += a.x != b.x || a.y != b.y || a.z != b.z || a.anchor != b.anchor;
    }
    driver_result_int(d, "changed_count", changed_count);
    free_nodes(nodes.data(), n);
}
