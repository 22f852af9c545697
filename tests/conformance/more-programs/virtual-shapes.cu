// Objects with virtual functions are made with new in one kernel, used in a second and deleted in a
// third.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void expect(bool good, int line)
{
    if (!good) {
        printf("wrong at line %d\n", line);
        exit(1);
    }
}
#define EXPECT(condition) expect(condition, __LINE__)
#define CHECK(call) expect((call) == cudaSuccess, __LINE__)
template <class T> T *upload(const std::vector<T> &v)
{
    T *d;
    CHECK(cudaMalloc(&d, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(d, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return d;
}
template <class T> std::vector<T> take(T *d, size_t n)
{
    std::vector<T> v(n);
    CHECK(cudaMemcpy(v.data(), d, n * sizeof(T), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d));
    return v;
}
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

__device__ int destroyed;
struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape()
    {
        atomicAdd(&destroyed, 1);
    }
};
struct Square : Shape {
    char side;
    __device__ Square(int s) : side(s)
    {
    }
    __device__ int area() const override
    {
        return side * side;
    }
};
struct Stack : Shape {
    Square base;
    int *layers;
    __device__ Stack(int s) : base(s), layers(new int[3]{1, 2, s})
    {
    }
    __device__ ~Stack() override
    {
        delete[] layers;
    }
    __device__ int area() const override
    {
        return base.area() + layers[1] * layers[2];
    }
};

__global__ void create(Shape **s)
{
    int t = threadIdx.x;
    s[t] = t % 2 ? (Shape *)new Square(t) : new Stack(t);
}
__global__ void areas(Shape **s, int *out)
{
    out[threadIdx.x] = s[threadIdx.x]->area();
}
__global__ void destroy(Shape **s)
{
    delete s[69 - threadIdx.x];
}

int main()
{
    std::vector<int> want(70);
    int *out = upload(want), count;
    Shape **shapes;
    CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    CHECK(cudaMalloc(&shapes, 70 * sizeof(Shape *)));
    create<<<1, 70>>>(shapes);
    areas<<<1, 70>>>(shapes, out);
    destroy<<<1, 70>>>(shapes);
    for (int i = 0; i < 70; i++)
        want[i] = i * i + (i % 2 ? 0 : 2 * i);
    CHECK(cudaMemcpyFromSymbol(&count, destroyed, sizeof count));
    EXPECT(take(out, 70) == want && count == 105);
    CHECK(cudaFree(shapes));
    printf("areas %08x, %d destroyed\n", hash(want), count);
    puts("ok");
    return 0;
}
