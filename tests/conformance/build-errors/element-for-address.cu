// Says: no suitable conversion
// Says: wants the address
struct Spark {
    float y, dy;
};
void upload(Spark *d_sparks, Spark *sparks, int n)
{
    cudaMemcpy(d_sparks, sparks[0], n * sizeof(Spark), cudaMemcpyHostToDevice); // FAULT
}
