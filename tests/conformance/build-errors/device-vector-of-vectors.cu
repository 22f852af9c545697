// Says: calling a __host__ function
// Says: flatten rows
#include <thrust/device_vector.h>
#include <vector>
int main(void)
{
    std::vector<std::vector<float>> rows(4, std::vector<float>(3));
    thrust::device_vector<std::vector<float>> d_rows(rows.begin(), rows.end()); // FAULT
}
