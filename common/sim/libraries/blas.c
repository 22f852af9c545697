#include "sim/libraries/blas.h"

#include "sim/host/host_objects.h"

blas_status blas_refuse(blas_status status, const char *format, ...)
{
    text words = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&words, format, arguments);
    va_end(arguments);
    finding_about(TOPIC_NONE, api_report(KIND_BAD_ARGUMENT, "%s was given %s", api_name(),
                                         text_string(&words)));
    text_free(&words);
    gpu->library_refusal = finding_at(KIND_BAD_ARGUMENT, host_stack_place(api_caller()));
    return status;
}

blas_status blas_refuse_leading(blas_status status, const operand *x)
{
    bool is_repeat = finding_at(KIND_BAD_ARGUMENT, host_stack_place(api_caller()));
    blas_refuse(status, "a leading dimension of %ld for %s, which is stored with %ld rows",
                x->column_step, x->name, x->rows);
    finding *f = is_repeat ? NULL : gpu->library_refusal;
    finding_note(f,
                 "cuBLAS is column-major: element (i, j) is %s[i + j * ld], so ld is at least the "
                 "number of rows, and at least 1.",
                 x->name);
    finding_note(
        f, "It sees a row-major array as the transpose. To get C = A B for such arrays, ask for B "
           "times A: swap the two, swap m and n, and give each array's row length as its ld.");
    return status;
}

operand blas_scalar(const char *name, const void *pointer, cudaDataType type)
{
    operand scalar = operand_vector(name, pointer, type, 1, 1);
    scalar.advice = "The handle is in CUBLAS_POINTER_MODE_DEVICE, in which scalars and results are "
                    "on the device too. Set CUBLAS_POINTER_MODE_HOST to pass a variable.";
    return scalar;
}

operand blas_output(operand x)
{
    x.is_written = true;
    return x;
}

static bool is_zero(number x)
{
    return x.real == 0 && x.imaginary == 0;
}

static bool fetch_scalar(operand *scalar, number *value)
{
    if (!operand_open(scalar, 0))
        return false;
    *value = operand_get(scalar, 0, 0);
    return true;
}

static bool run_member(blas_job *job, int64_t member)
{
    operand *all[] = {&job->a, &job->b, &job->c, &job->result};
    bool are_open = true;
    for (int i = 0; i < (job->host_result ? 3 : 4) && gpu->error == cudaSuccess; i++)
        are_open &= operand_open(all[i], member);
    for (int i = 0; i < 4; i++)
        operand_define(all[i]);
    if (!are_open)
        return false;
    number result = job->compute(job);
    if (job->host_result)
        *job->host_result = result;
    else if (job->result.name)
        operand_set(&job->result, 0, 0, result);
    for (int i = 0; i < 4; i++)
        operand_close(all[i]);
    return true;
}

static library_work work_of(const blas_job *job)
{
    const operand *a = &job->a, *c = &job->c;
    double members = (double)job->extra_members + 1;
    bool is_complex = element_is_complex(a->type);
    // A sum takes a second kernel, and a copy if it is for the host.
    library_work w = {members *
                          (operand_traffic(a) + operand_traffic(&job->b) + operand_traffic(c)),
                      .element_bytes = (unsigned)element_bytes(a->type) >> is_complex,
                      .pass_count = 1 + !!job->result.name + !!job->host_result};
    if (job->is_product && a->is_read)
        w.multiply_adds = members * (is_complex ? 4 : 1) * (double)c->rows * (double)c->columns *
                          (double)(a->is_transposed ? a->rows : a->columns);
    return w;
}

static cudaError_t run(const void *arguments)
{
    blas_job job = *(const blas_job *)arguments;
    operand *arrays[] = {&job.a, &job.b, &job.c};
    if (job.scalars_are_on_device &&
        !(fetch_scalar(&job.scalars[0], &job.alpha) && fetch_scalar(&job.scalars[1], &job.beta)))
        return cudaSuccess;
    for (int i = 0; i < 3; i++)
        if (job.factor_of[i] && is_zero(job.factor_of[i] == ALPHA ? job.alpha : job.beta))
            arrays[i]->is_read = false;
    runtime.is_in_kernel = true;
    for (int64_t member = 0; member <= job.extra_members && run_member(&job, member);)
        member++;
    runtime.is_in_kernel = false;
    stream_spend_library(work_of(&job));
    return cudaSuccess;
}

static blas_status refuse_host_scalar(const operand *scalar)
{
    const allocation *a = heap_nearest(gpu->heap, scalar->address);
    if (!a)
        return blas_refuse(BLAS_INVALID_VALUE, "%s for %s, which must be a variable's address",
                           scalar->address < NULL_END ? "a null pointer" : "an invalid address",
                           scalar->name);
    finding *f =
        api_report(KIND_HOST_ACCESS, "%s uses %s on the host, but it is in %s, in device memory",
                   api_name(), scalar->name, describe_buffer(a).words);
    note_buffer(f, a);
    finding_note(f, "Pass the address of a host variable, or first call cublasSetPointerMode with "
                    "CUBLAS_POINTER_MODE_DEVICE.");
    return BLAS_INVALID_VALUE;
}

static blas_status read_host_scalar(const operand *scalar, number *value)
{
    number bytes;
    if (!scalar->name)
        return BLAS_SUCCESS;
    if (!safe_copy(&bytes, (const void *)(uintptr_t)scalar->address, element_bytes(scalar->type)))
        return refuse_host_scalar(scalar);
    *value = element_load(scalar->type, &bytes);
    return BLAS_SUCCESS;
}

blas_status blas_issue(const blas_context *h, blas_job job)
{
    static const operation_type type = {cudaGraphNodeTypeKernel, .run = run};
    number result = {0}, bytes;
    job.scalars_are_on_device = h->scalars_are_on_device;
    job.result.is_read = false;
    job.result.is_written = true;
    if (!h->scalars_are_on_device) {
        BLAS_TRY(read_host_scalar(&job.scalars[0], &job.alpha));
        BLAS_TRY(read_host_scalar(&job.scalars[1], &job.beta));
        job.host_result = job.result.name ? &result : NULL;
    }
    if (job.host_result && library_is_capturing(h->stream))
        return blas_refuse(BLAS_EXECUTION_FAILED,
                           "a result on the host, which it cannot wait for while its stream is "
                           "captured: use CUBLAS_POINTER_MODE_DEVICE");
    if (!LIBRARY_SUCCEEDS(library_issue(h->stream, &type, &job, sizeof job, job.host_result)))
        return BLAS_EXECUTION_FAILED;
    if (!job.host_result)
        return BLAS_SUCCESS;
    element_store(job.result.type, &bytes, result);
    return safe_copy((void *)(uintptr_t)job.result.address, &bytes, element_bytes(job.result.type))
               ? BLAS_SUCCESS
               : refuse_host_scalar(&job.result);
}
