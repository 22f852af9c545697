// Says: cutil.h: No such file
// Says: old samples
#include <cutil.h> // FAULT
__global__ void nothing(void)
{
}
int main(void)
{
    nothing<<<1, 1>>>();
}
