/* cuRAND's host API, for XORWOW and Philox. */
#include <stdlib.h>

#include "base/alloc.h"
#include "sim/libraries/generators.h"
#include "sim/libraries/objects.h"

typedef enum {
    RAND_SUCCESS = 0,
    RAND_NOT_INITIALIZED = 101,
    RAND_TYPE_ERROR = 103,
    RAND_OUT_OF_RANGE = 104,
    RAND_LENGTH_NOT_MULTIPLE = 105,
    RAND_LAUNCH_FAILURE = 201,
    RAND_PREEXISTING_FAILURE = 202,
} rand_status;

enum {
    PSEUDO_DEFAULT = 100,
    XORWOW = 101,
    MRG32K3A = 121,
    MTGP32 = 141,
    MT19937 = 142,
    PHILOX = 161,
    FIRST_QUASI = 200,
    LAST_QUASI = 204
};
enum { ORDER_BEST = 100, ORDER_DEFAULT, ORDER_SEEDED, ORDER_LEGACY, ORDER_DYNAMIC };

/* What the next numbers are to begin with. */
typedef struct {
    uint64_t seed, offset;
    bool restarts, has_offset;
} rand_start;

typedef struct {
    cudaStream_t stream;
    rand_start next;
    int ordering;
    bool is_for_host;
    generator numbers;
} rand_context;

typedef enum { BITS, UNIFORM, NORMAL, LOG_NORMAL } distribution;

typedef struct {
    rand_context *context;
    rand_start start;
    operand out;
    distribution shape;
    double mean, deviation;
} rand_job;

#define RAND_ENTRY(name, result, ...)                           \
    EXPORTED rand_status name(void *handle, ##__VA_ARGS__)      \
    {                                                           \
        API_CALL();                                             \
        rand_context *c = library_object(LIBRARY_RAND, handle); \
        return c ? (result) : RAND_NOT_INITIALIZED;             \
    }

static rand_status refuse(rand_status status, const char *words)
{
    finding_about(TOPIC_NONE, api_report(KIND_BAD_ARGUMENT, "%s was given %s", api_name(), words));
    return status;
}

static rand_status create(void **handle, int type, bool is_for_host)
{
    if (type == MRG32K3A || type == MTGP32 || type == MT19937 ||
        (type >= FIRST_QUASI && type <= LAST_QUASI))
        api_unsupported("generators other than XORWOW and Philox in cuRAND's host API");
    if (type != PSEUDO_DEFAULT && type != XORWOW && type != PHILOX)
        return refuse(RAND_TYPE_ERROR, "an unknown type of generator");
    rand_context *c = library_create(LIBRARY_RAND, handle, sizeof *c);
    if (!c)
        return RAND_NOT_INITIALIZED;
    c->next.restarts = true;
    c->ordering = ORDER_DEFAULT;
    c->is_for_host = is_for_host;
    c->numbers.is_philox = type == PHILOX;
    return RAND_SUCCESS;
}

EXPORTED rand_status curandCreateGenerator(void **handle, int type)
{
    API_CALL();
    return create(handle, type, false);
}

EXPORTED rand_status curandCreateGeneratorHost(void **handle, int type)
{
    API_CALL();
    return create(handle, type, true);
}

EXPORTED rand_status curandDestroyGenerator(void *handle)
{
    API_CALL();
    return library_destroy(LIBRARY_RAND, handle) ? RAND_SUCCESS : RAND_NOT_INITIALIZED;
}

static rand_status set_seed(rand_context *c, uint64_t seed)
{
    c->next.restarts |= seed != c->next.seed;
    c->next.seed = seed;
    return RAND_SUCCESS;
}

static rand_status set_ordering(rand_context *c, int ordering)
{
    if (ordering == ORDER_SEEDED || ordering == ORDER_DYNAMIC)
        api_unsupported("cuRAND's seeded and dynamic orderings");
    if (ordering < ORDER_BEST || ordering > ORDER_LEGACY)
        return refuse(RAND_OUT_OF_RANGE, "an ordering that is not for pseudorandom numbers");
    c->next.restarts |= ordering != c->ordering;
    c->ordering = ordering;
    return RAND_SUCCESS;
}

RAND_ENTRY(curandSetStream, (c->stream = stream, RAND_SUCCESS), cudaStream_t stream)
RAND_ENTRY(curandSetPseudoRandomGeneratorSeed, set_seed(c, seed), uint64_t seed)
RAND_ENTRY(curandSetGeneratorOffset,
           (c->next = (rand_start){c->next.seed, offset, true, true}, RAND_SUCCESS),
           uint64_t offset)
RAND_ENTRY(curandSetGeneratorOrdering, set_ordering(c, ordering), int ordering)
RAND_ENTRY(curandGenerateSeeds, (c->next.restarts = true, RAND_SUCCESS))
RAND_ENTRY(curandSetQuasiRandomGeneratorDimensions,
           refuse(RAND_TYPE_ERROR, "a generator that is not quasirandom"))
RAND_ENTRY(curandGenerateLongLong,
           refuse(RAND_TYPE_ERROR, "a generator that does not make 64 bits at a time"))

/* Above 0, and at most 1. */
static double uniform(const uint32_t *words, int width)
{
    if (width == 1)
        return (float)words[0] * 0x1p-32F + 0x1p-33F;
    return (double)(words[0] ^ (uint64_t)words[1] << 21) * 0x1p-53 + 0x1p-54;
}

static double shaped(const rand_job *job, const uint32_t *words, int width, int member)
{
    if (job->shape <= UNIFORM)
        return job->shape == BITS ? words[0] : uniform(words, width);
    // The transform of Box and Muller.
    double angle = 2 * M_PI * uniform(words + width, width);
    double normal = sqrt(-2 * log(uniform(words, width))) * (member ? cos(angle) : sin(angle));
    normal = job->mean + job->deviation * normal;
    return job->shape == LOG_NORMAL ? exp(normal) : normal;
}

static void fill(const rand_job *job)
{
    generator *g = &job->context->numbers;
    int width = job->out.type == CUDA_R_64F ? 2 : 1;
    if (job->start.restarts)
        generator_start(g, job->start.seed,
                        job->start.has_offset ? job->start.offset : generator_next_offset(g));
    for (int64_t i = 0; job->out.bytes && i < job->out.rows;) {
        uint32_t words[4];
        int member = generator_draw(g, width, job->shape > UNIFORM, words);
        if (member < 0)
            operand_set(&job->out, i++, 0, (number){shaped(job, words, width, 0), 0});
        operand_set(&job->out, i++, 0, (number){shaped(job, words, width, abs(member)), 0});
    }
}

static cudaError_t run(const void *arguments)
{
    rand_job job = *(const rand_job *)arguments;
    operand_open(&job.out, 0);
    operand_define(&job.out);
    runtime.is_in_kernel = true;
    fill(&job);
    operand_close(&job.out);
    runtime.is_in_kernel = false;
    stream_spend_library((library_work){operand_traffic(&job.out), .pass_count = 1});
    return cudaSuccess;
}

static rand_status generate(rand_context *c, void *out, size_t count, cudaDataType type,
                            distribution shape, double mean, double deviation)
{
    static const operation_type operation = {cudaGraphNodeTypeKernel, .run = run};
    operand output =
        operand_vector("the output", out, type, count < INT64_MAX ? (int64_t)count : INT64_MAX, 1);
    rand_job job = {c, c->next, output, shape, mean, deviation};
    job.out.advice = "This generator runs a kernel. Give it memory from cudaMalloc, or make it "
                     "with curandCreateGeneratorHost.";
    job.out.is_read = false;
    job.out.is_written = true;
    if (shape > UNIFORM && count % 2 && !c->numbers.is_philox)
        return refuse(RAND_LENGTH_NOT_MULTIPLE,
                      "an odd count, but normal numbers are made in pairs");
    c->next.restarts = c->next.has_offset = false;
    if (c->is_for_host) {
        job.out.bytes = out;
        fill(&job);
        return RAND_SUCCESS;
    }
    if (gpu->error != cudaSuccess)
        return RAND_PREEXISTING_FAILURE;
    if (library_is_capturing(c->stream))
        api_unsupported("cuRAND's host API in a graph");
    return LIBRARY_SUCCEEDS(library_issue(c->stream, &operation, &job, sizeof job, false))
               ? RAND_SUCCESS
               : RAND_LAUNCH_FAILURE;
}

#define GENERATE(name, type, shape) \
    RAND_ENTRY(name, generate(c, out, count, type, shape, 0, 0), void *out, size_t count)
#define GENERATE_NORMAL(name, real, type, shape)                                       \
    RAND_ENTRY(name, generate(c, out, count, type, shape, mean, deviation), void *out, \
               size_t count, real mean, real deviation)

GENERATE(curandGenerate, CUDA_R_32U, BITS)
GENERATE(curandGenerateUniform, CUDA_R_32F, UNIFORM)
GENERATE(curandGenerateUniformDouble, CUDA_R_64F, UNIFORM)
GENERATE_NORMAL(curandGenerateNormal, float, CUDA_R_32F, NORMAL)
GENERATE_NORMAL(curandGenerateNormalDouble, double, CUDA_R_64F, NORMAL)
GENERATE_NORMAL(curandGenerateLogNormal, float, CUDA_R_32F, LOG_NORMAL)
GENERATE_NORMAL(curandGenerateLogNormalDouble, double, CUDA_R_64F, LOG_NORMAL)
