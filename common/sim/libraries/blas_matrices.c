/* cuBLAS's calls on general matrices: gemm, gemv, ger, geam and dgmm. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/libraries/blas.h"
#include "sim/libraries/multiply.h"

static const number zero;

/* A matrix as the caller gave it. */
typedef struct {
    const void *pointer;
    cudaDataType type;
    int64_t leading, batch_step;
    bool is_table;
} matrix_argument;

/* The rows and columns are those after the operation. */
static operand matrix(const char *name, matrix_argument given, int turn, int64_t rows,
                      int64_t columns)
{
    operand x = operand_vector(name, given.pointer, given.type, turn ? columns : rows, 1);
    x.columns = turn ? rows : columns;
    x.column_step = given.leading;
    x.batch_step = given.batch_step;
    x.is_table = given.is_table;
    x.is_matrix = true;
    x.is_transposed = turn;
    x.is_conjugated = turn == BLAS_CONJUGATE_TRANSPOSED;
    return x;
}

static operand vector(const char *name, matrix_argument given, int64_t count)
{
    operand x = operand_vector(name, given.pointer, given.type, count, given.leading);
    x.batch_step = given.batch_step;
    x.is_table = given.is_table;
    return x;
}

/* The real library prints which parameter was wrong, counting from 1 after the handle; but for
 * gemv, whose position is given as 0, it is silent. */
static blas_status announce(int position, blas_status status)
{
    phrase name = phrase_of("%s", api_name() + strlen("cublas"));
    for (char *c = name.words; *c && strlen(name.words) <= 5; c++)
        *c = (char)toupper((unsigned char)*c);
    if (position)
        printf(" ** On entry to %-6s parameter number %d had an illegal value\n", name.words,
               position);
    return status;
}

static blas_status check_turn(int position, int turn)
{
    return (unsigned)turn <= BLAS_CONJUGATE_TRANSPOSED
               ? BLAS_SUCCESS
               : announce(position,
                          blas_refuse(
                              BLAS_INVALID_VALUE,
                              "an operation other than CUBLAS_OP_N, CUBLAS_OP_T and CUBLAS_OP_C"));
}

static blas_status check_count(int position, const char *name, int64_t count)
{
    return count >= 0 ? BLAS_SUCCESS
                      : announce(position,
                                 blas_refuse(BLAS_INVALID_VALUE,
                                             "%ld for %s, which may not be negative", count, name));
}

static blas_status check_step(int position, const operand *x)
{
    return x->row_step
               ? BLAS_SUCCESS
               : announce(position, blas_refuse(BLAS_INVALID_VALUE,
                                                "a step of 0 for %s: adjacent elements are 1 apart",
                                                x->name));
}

static blas_status check_leading(int position, const operand *x)
{
    return x->column_step >= x->rows && x->column_step > 0
               ? BLAS_SUCCESS
               : announce(position, blas_refuse_leading(BLAS_INVALID_VALUE, x));
}

static number compute_product(const blas_job *job)
{
    const operand *input = job->a.bytes == job->c.bytes   ? &job->a
                           : job->b.bytes == job->c.bytes ? &job->b
                                                          : NULL;
    if (input)
        finding_note(
            finding_about(TOPIC_NONE,
                          api_report(KIND_RACE, "%s writes %s while it reads the same memory as %s",
                                     api_name(), job->c.name, input->name)),
            "A product cannot be made in place, as every element of it needs many of the inputs. "
            "Give it a buffer of its own.");
    multiply(&job->a, &job->b, &job->c, job->alpha, job->beta);
    return zero;
}

typedef struct {
    const void *alpha, *beta;
    cudaDataType type;
} factors;

static blas_job job_of(number (*compute)(const blas_job *), operand a, operand b, operand c,
                       factors by)
{
    return (blas_job){compute,
                      a,
                      b,
                      blas_output(c),
                      {ALPHA, ALPHA, BETA},
                      .scalars = {blas_scalar("alpha", by.alpha, by.type),
                                  blas_scalar("beta", by.beta, by.type)}};
}

static blas_status issue(const blas_context *h, blas_job job, int64_t member_count)
{
    job.extra_members = member_count - 1;
    return job.c.rows && job.c.columns && member_count ? blas_issue(h, job) : BLAS_SUCCESS;
}

static blas_status gemm(const blas_context *h, int turn_a, int turn_b, int64_t m, int64_t n,
                        int64_t k, factors by, matrix_argument a, matrix_argument b,
                        matrix_argument c, int64_t member_count)
{
    blas_job job = job_of(compute_product, matrix("A", a, turn_a, m, k),
                          matrix("B", b, turn_b, k, n), matrix("C", c, BLAS_PLAIN, m, n), by);
    BLAS_TRY(check_turn(1, turn_a));
    BLAS_TRY(check_turn(2, turn_b));
    BLAS_TRY(check_count(3, "m", m));
    BLAS_TRY(check_count(4, "n", n));
    BLAS_TRY(check_count(5, "k", k));
    BLAS_TRY(check_leading(8, &job.a));
    BLAS_TRY(check_leading(10, &job.b));
    BLAS_TRY(check_leading(13, &job.c));
    BLAS_TRY(check_count(14, "batchCount", member_count));
    job.is_product = true;
    return issue(h, job, member_count);
}

/* The values of cublasComputeType_t. The pedantic and the fast forms follow each plain one. */
enum {
    COMPUTE_16F = 64,
    COMPUTE_32F = 68,
    COMPUTE_64F = 70,
    COMPUTE_32I = 72,
    COMPUTE_FAST_16F = 74,
    COMPUTE_EMULATED_32F = 78,
    COMPUTE_EMULATED_64F = 79
};

/* C programs may still give a cudaDataType, as they did before CUDA 11. */
static bool computes_in(int compute, cudaDataType type)
{
    switch (type) {
    case CUDA_R_16F:
        return compute == CUDA_R_16F || compute / 2 * 2 == COMPUTE_16F;
    case CUDA_R_32I:
        return compute == CUDA_R_32I || compute / 2 * 2 == COMPUTE_32I;
    case CUDA_R_64F:
    case CUDA_C_64F:
        return compute == (int)type || compute / 2 * 2 == COMPUTE_64F ||
               compute == COMPUTE_EMULATED_64F;
    default:
        return compute == (int)type || compute / 2 * 2 == COMPUTE_32F ||
               (compute >= COMPUTE_FAST_16F && compute <= COMPUTE_EMULATED_32F);
    }
}

static blas_status mixed_gemm(const blas_context *h, int turn_a, int turn_b, int64_t m, int64_t n,
                              int64_t k, const void *alpha, const void *beta, matrix_argument a,
                              matrix_argument b, matrix_argument c, int64_t member_count,
                              int compute)
{
    static const struct {
        cudaDataType input, output, scalar;
    } allowed[] = {
        {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F},  {CUDA_R_16F, CUDA_R_16F, CUDA_R_32F},
        {CUDA_R_16F, CUDA_R_32F, CUDA_R_32F},  {CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F},
        {CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F}, {CUDA_R_8I, CUDA_R_32I, CUDA_R_32I},
        {CUDA_R_8I, CUDA_R_32F, CUDA_R_32F},   {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
        {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},  {CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
        {CUDA_C_8I, CUDA_C_32F, CUDA_C_32F},   {CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
    };
    for (size_t i = 0; i < COUNT_OF(allowed) && a.type == b.type; i++)
        if (a.type == allowed[i].input && c.type == allowed[i].output &&
            computes_in(compute, allowed[i].scalar))
            return gemm(h, turn_a, turn_b, m, n, k, (factors){alpha, beta, allowed[i].scalar}, a, b,
                        c, member_count);
    return blas_refuse(BLAS_NOT_SUPPORTED,
                       "types for A, B, C and the computation that do not go together");
}

static blas_status gemv(const blas_context *h, int turn, int64_t m, int64_t n, factors by,
                        matrix_argument a, matrix_argument x, matrix_argument y,
                        int64_t member_count)
{
    int64_t rows = turn ? n : m, columns = turn ? m : n;
    blas_job job = job_of(compute_product, matrix("A", a, turn, rows, columns),
                          vector("x", x, columns), vector("y", y, rows), by);
    BLAS_TRY(check_turn(0, turn));
    BLAS_TRY(check_leading(0, &job.a));
    BLAS_TRY(check_count(0, "batchCount", member_count));
    // The reference forbids these, and yet the real library returns success.
    if (check_count(0, "m", m) || check_count(0, "n", n) || check_step(0, &job.b) ||
        check_step(0, &job.c))
        return BLAS_SUCCESS;
    return issue(h, job, columns ? member_count : 0);
}

static number compute_update(const blas_job *job)
{
    multiply(&job->a, &job->b, &job->c, job->alpha, (number){1, 0});
    return zero;
}

static blas_status ger(const blas_context *h, int64_t m, int64_t n, const void *alpha,
                       matrix_argument x, matrix_argument y, bool is_conjugated, matrix_argument a)
{
    blas_job job = {compute_update,    vector("x", x, m),
                    vector("y", y, n), blas_output(matrix("A", a, BLAS_PLAIN, m, n)),
                    {ALPHA, ALPHA},    .scalars = {blas_scalar("alpha", alpha, a.type)}};
    job.b.is_transposed = true;
    job.b.is_conjugated = is_conjugated;
    BLAS_TRY(check_count(1, "m", m));
    BLAS_TRY(check_count(2, "n", n));
    BLAS_TRY(check_step(5, &job.a));
    BLAS_TRY(check_step(7, &job.b));
    BLAS_TRY(check_leading(9, &job.c));
    return issue(h, job, 1);
}

static number compute_sum(const blas_job *job)
{
    for (int64_t j = 0; j < job->c.columns; j++)
        for (int64_t i = 0; i < job->c.rows; i++)
            operand_set(&job->c, i, j,
                        multiply_add(job->alpha, operand_get(&job->a, i, j),
                                     multiply_add(job->beta, operand_get(&job->b, i, j), zero)));
    return zero;
}

static blas_status check_in_place(const operand *input, const operand *c)
{
    if (input->address == c->address && c->address &&
        (input->is_transposed || input->column_step != c->column_step))
        return blas_refuse(BLAS_INVALID_VALUE,
                           "the same array for %s and C, which needs CUBLAS_OP_N and equal leading "
                           "dimensions: it cannot transpose in place",
                           input->name);
    return BLAS_SUCCESS;
}

static blas_status geam(const blas_context *h, int turn_a, int turn_b, int64_t m, int64_t n,
                        factors by, matrix_argument a, matrix_argument b, matrix_argument c)
{
    blas_job job = job_of(compute_sum, matrix("A", a, turn_a, m, n), matrix("B", b, turn_b, m, n),
                          matrix("C", c, BLAS_PLAIN, m, n), by);
    job.factor_of[1] = BETA;
    job.c.is_read = false;
    BLAS_TRY(check_turn(1, turn_a));
    BLAS_TRY(check_turn(2, turn_b));
    BLAS_TRY(check_count(3, "m", m));
    BLAS_TRY(check_count(4, "n", n));
    BLAS_TRY(check_leading(7, &job.a));
    BLAS_TRY(check_leading(10, &job.b));
    BLAS_TRY(check_leading(12, &job.c));
    BLAS_TRY(check_in_place(&job.a, &job.c));
    BLAS_TRY(check_in_place(&job.b, &job.c));
    return issue(h, job, 1);
}

/* The diagonal is a column that scales rows, or else a row that scales columns. */
static number compute_scaling(const blas_job *job)
{
    for (int64_t j = 0; j < job->c.columns; j++)
        for (int64_t i = 0; i < job->c.rows; i++)
            operand_set(&job->c, i, j,
                        multiply_add(operand_get(&job->a, i, j), operand_get(&job->b, i, j), zero));
    return zero;
}

static blas_status dgmm(const blas_context *h, int is_on_right, int64_t m, int64_t n,
                        matrix_argument a, matrix_argument x, matrix_argument c)
{
    blas_job job = {compute_scaling, matrix("A", a, BLAS_PLAIN, m, n),
                    vector("x", x, is_on_right ? n : m),
                    .c = blas_output(matrix("C", c, BLAS_PLAIN, m, n))};
    job.b.is_transposed = is_on_right;
    job.c.is_read = false;
    if ((unsigned)is_on_right > 1)
        return announce(1, blas_refuse(BLAS_INVALID_VALUE,
                                       "a side other than CUBLAS_SIDE_LEFT and CUBLAS_SIDE_RIGHT"));
    BLAS_TRY(check_count(2, "m", m));
    BLAS_TRY(check_count(3, "n", n));
    BLAS_TRY(check_leading(5, &job.a));
    BLAS_TRY(check_leading(9, &job.c));
    return issue(h, job, 1);
}

/* An array's parameters in each form of a call, and the matrix_argument that they make. */
// NOLINTBEGIN(bugprone-macro-parentheses): x is the name that is declared.
#define ONE(I, x) void *x, I x##_leading
#define STRIDED(I, x) ONE(I, x), long long x##_stride
#define MIXED(I, x) void *x, cudaDataType x##_type, I x##_leading
#define MIXED_STRIDED(I, x) MIXED(I, x), long long x##_stride
// NOLINTEND(bugprone-macro-parentheses)
#define AS_ONE(x, T) ((matrix_argument){x, T, x##_leading, 0, false})
#define AS_TABLE(x, T) ((matrix_argument){x, T, x##_leading, 0, true})
#define AS_STRIDED(x, T) ((matrix_argument){x, T, x##_leading, x##_stride, false})
#define FACTORS(T) ((factors){alpha, beta, T})

#define GEMM_PARAMETERS(I, FORM)                                                            \
    int turn_a, int turn_b, I m, I n, I k, void *alpha, FORM(I, a), FORM(I, b), void *beta, \
        FORM(I, c)
#define GEMM(T, AS, count) \
    gemm(h, turn_a, turn_b, m, n, k, FACTORS(T), AS(a, T), AS(b, T), AS(c, T), count)
#define PLAIN_GEMM(I, W, name, version, T) \
    BLAS_ENTRY(name, version##W, GEMM(T, AS_ONE, 1), GEMM_PARAMETERS(I, ONE))
#define BATCHED_GEMMS(I, W, P, T)                                                            \
    BLAS_ENTRY(cublas##P##gemmBatched, W, GEMM(T, AS_TABLE, count), GEMM_PARAMETERS(I, ONE), \
               I count)                                                                      \
    BLAS_ENTRY(cublas##P##gemmStridedBatched, W, GEMM(T, AS_STRIDED, count),                 \
               GEMM_PARAMETERS(I, STRIDED), I count)
BLAS_TYPES(BATCHED_GEMMS)
BLAS_WIDTHS(BATCHED_GEMMS, H, CUDA_R_16F)
BLAS_WIDTHS(PLAIN_GEMM, cublasHgemm, , CUDA_R_16F)
BLAS_WIDTHS(PLAIN_GEMM, cublasCgemm3m, , CUDA_C_32F)
BLAS_WIDTHS(PLAIN_GEMM, cublasZgemm3m, , CUDA_C_64F)

/* The choice of algorithm, which some end with, changes nothing here. */
#define MIXED_GEMM(AS, count, compute)                                                \
    mixed_gemm(h, turn_a, turn_b, m, n, k, alpha, beta, AS(a, a_type), AS(b, b_type), \
               AS(c, c_type), count, compute)
#define MIXED_GEMMS(I, W, Ex)                                                                    \
    BLAS_ENTRY(cublasSgemm##Ex, W, MIXED_GEMM(AS_ONE, 1, CUDA_R_32F), GEMM_PARAMETERS(I, MIXED)) \
    BLAS_ENTRY(cublasCgemm##Ex, W, MIXED_GEMM(AS_ONE, 1, CUDA_C_32F), GEMM_PARAMETERS(I, MIXED)) \
    BLAS_ENTRY(cublasGemm##Ex, W, MIXED_GEMM(AS_ONE, 1, compute), GEMM_PARAMETERS(I, MIXED),     \
               int compute)                                                                      \
    BLAS_ENTRY(cublasGemmBatched##Ex, W, MIXED_GEMM(AS_TABLE, count, compute),                   \
               GEMM_PARAMETERS(I, MIXED), I count, int compute)                                  \
    BLAS_ENTRY(cublasGemmStridedBatched##Ex, W, MIXED_GEMM(AS_STRIDED, count, compute),          \
               GEMM_PARAMETERS(I, MIXED_STRIDED), I count, int compute)
BLAS_WIDTHS(MIXED_GEMMS, Ex)

#define GEMV_PARAMETERS(I, FORM) \
    int turn, I m, I n, void *alpha, FORM(I, a), FORM(I, x), void *beta, FORM(I, y)
#define GEMV(T, AS, count) gemv(h, turn, m, n, FACTORS(T), AS(a, T), AS(x, T), AS(y, T), count)
#define OTHERS(I, W, P, T)                                                                        \
    PLAIN_GEMM(I, W, cublas##P##gemm, _v2, T)                                                     \
    BLAS_ENTRY(cublas##P##gemv, _v2##W, GEMV(T, AS_ONE, 1), GEMV_PARAMETERS(I, ONE))              \
    BLAS_ENTRY(cublas##P##gemvBatched, W, GEMV(T, AS_TABLE, count), GEMV_PARAMETERS(I, ONE),      \
               I count)                                                                           \
    BLAS_ENTRY(cublas##P##gemvStridedBatched, W, GEMV(T, AS_STRIDED, count),                      \
               GEMV_PARAMETERS(I, STRIDED), I count)                                              \
    BLAS_ENTRY(                                                                                   \
        cublas##P##geam, W,                                                                       \
        geam(h, turn_a, turn_b, m, n, FACTORS(T), AS_ONE(a, T), AS_ONE(b, T), AS_ONE(c, T)),      \
        int turn_a, int turn_b, I m, I n, void *alpha, ONE(I, a), void *beta, ONE(I, b),          \
        ONE(I, c))                                                                                \
    BLAS_ENTRY(cublas##P##dgmm, W, dgmm(h, side, m, n, AS_ONE(a, T), AS_ONE(x, T), AS_ONE(c, T)), \
               int side, I m, I n, ONE(I, a), ONE(I, x), ONE(I, c))
BLAS_TYPES(OTHERS)

#define GER(I, W, name, T, is_conjugated)                                                         \
    BLAS_ENTRY(name, _v2##W,                                                                      \
               ger(h, m, n, alpha, AS_ONE(x, T), AS_ONE(y, T), is_conjugated, AS_ONE(a, T)), I m, \
               I n, void *alpha, ONE(I, x), ONE(I, y), ONE(I, a))
BLAS_WIDTHS(GER, cublasSger, CUDA_R_32F, false)
BLAS_WIDTHS(GER, cublasDger, CUDA_R_64F, false)
BLAS_WIDTHS(GER, cublasCgeru, CUDA_C_32F, false)
BLAS_WIDTHS(GER, cublasCgerc, CUDA_C_32F, true)
BLAS_WIDTHS(GER, cublasZgeru, CUDA_C_64F, false)
BLAS_WIDTHS(GER, cublasZgerc, CUDA_C_64F, true)
