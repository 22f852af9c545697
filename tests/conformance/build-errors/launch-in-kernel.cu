// Says: requires separate compilation
// Says: dynamic parallelism
__global__ void descend(int depth)
{
    if (depth > 0)
        descend<<<1, 1>>>(depth - 1); // FAULT
}
int main(void)
{
    descend<<<1, 1>>>(3);
}
