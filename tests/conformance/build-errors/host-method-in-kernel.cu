// Says: calling a __host__ function
// Says: Mark it __host__ __device__
struct Vertex {
    float x;
    float getX() const
    {
        return x;
    }
};
__global__ void read_x(const Vertex *v, float *out)
{
    out[threadIdx.x] = v[threadIdx.x].getX(); // FAULT
}
