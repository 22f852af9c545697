// Says: undefined in device code
// Says: cannot see the host's global
int *d_table;
__global__ void lookup(const int *table, int *out)
{
    out[threadIdx.x] = d_table[threadIdx.x]; // FAULT
}
