/* Catches the host's system calls while pages are protected.
 *
 * The kernel does not fault on a protected page: the call fails with EFAULT. So while any page is
 * protected, Linux is asked to turn each system call of this thread into SIGSYS. The handler judges
 * the buffers that it knows of, opens the pages that a correct program could mean, and has the call
 * made again. Where that cannot be done, such pages are never protected. */
#include <limits.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include "base/alloc.h"
#include "sim/host/host_objects.h"
#include "sim/host/workers.h"
#include "sim/runtime/watching.h"

int real_sigaction(int number, const struct sigaction *action,
                   struct sigaction *old) __asm__("__sigaction");
EXPORTED int watched_sigaction(int number, const struct sigaction *action,
                               struct sigaction *old) __asm__("sigaction");

/* A handler that blocked SIGSYS would be killed by its first system call. */
int watched_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    if (!action)
        return real_sigaction(number, NULL, old);
    struct sigaction mended = *action;
    sigdelset(&mended.sa_mask, SIGSYS);
    return real_sigaction(number, &mended, old);
}

#if defined(__x86_64__)

/* From linux/prctl.h and asm/siginfo.h, since Linux 5.11. */
enum {
    SET_DISPATCH = 59,
    DISPATCH_ON = 1,
    CODE_DISPATCHED = 2,
    RESTORER_BYTES = 16,
    SYSCALL_BYTES = 2
};

/* Protecting a large buffer again takes milliseconds. After this many calls with no new work, they
 * are left alone until the thread next enters the runtime. */
enum { MANY_CALLS = 32 };

static void judge(uint64_t address, size_t size_bytes, bool is_write)
{
    const allocation *a = heap_find(gpu->heap, address);
    if (!a || !a->is_live || !size_bytes)
        return;
    size_t offset = address - a->address;
    byte_range bytes = {offset, MIN(size_bytes, a->memory.size_bytes - offset)};
    order_host_uses(gpu->order, a, bytes, is_write, api_caller);
    if (gpu->managed_reads && managed_reads_open(gpu->managed_reads, a) && !is_write)
        api_spend(COUNTER_BYTES_TO_HOST, a->memory.size_bytes);
}

static void judge_parts(const struct iovec *parts, size_t count, bool is_write)
{
    struct iovec part;
    for (size_t i = 0; i < MIN(count, IOV_MAX) && safe_copy(&part, &parts[i], sizeof part); i++)
        judge((uintptr_t)part.iov_base, part.iov_len, is_write);
}

static void judge_call(long number, uint64_t second, uint64_t third)
{
    struct msghdr message;
    switch (number) {
    case SYS_read:
    case SYS_pread64:
    case SYS_recvfrom:
        judge(second, third, true);
        break;
    case SYS_write:
    case SYS_pwrite64:
    case SYS_sendto:
        judge(second, third, false);
        break;
    case SYS_readv:
    case SYS_preadv:
    case SYS_preadv2:
        judge_parts((const void *)second, third, true);
        break;
    case SYS_writev:
    case SYS_pwritev:
    case SYS_pwritev2:
        judge_parts((const void *)second, third, false);
        break;
    case SYS_sendmsg:
    case SYS_recvmsg:
        if (safe_copy(&message, (const void *)second, sizeof message))
            judge_parts(message.msg_iov, message.msg_iovlen, number == SYS_recvmsg);
        break;
    default:
        break;
    }
}

/* After these, the trap that brings protection back could reach a new task or a blocked signal. */
static bool can_step_over(long number)
{
    enum { CALL_CLONE3 = 435 };
    static const long calls[] = {SYS_clone,          CALL_CLONE3,      SYS_fork,
                                 SYS_vfork,          SYS_execve,       SYS_execveat,
                                 SYS_rt_sigprocmask, SYS_rt_sigaction, SYS_rt_sigreturn};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (calls[i] == number)
            return false;
    return true;
}

static void on_system_call(int number, siginfo_t *information, void *context)
{
    API_CALL();
    if (information->si_code != CODE_DISPATCHED) {
        signal(number, SIG_DFL);
        raise(number);
    }
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    judge_call(information->si_syscall, (uint64_t)registers[REG_RSI], (uint64_t)registers[REG_RDX]);
    registers[REG_RIP] -= SYSCALL_BYTES;
    registers[REG_RAX] = information->si_syscall;
    api_thread_state *thread = api_thread();
    thread->lets_call_pass = true;
    thread->caught_count = thread->caught_at_work == gpu->work_count ? thread->caught_count + 1 : 1;
    thread->caught_at_work = gpu->work_count;
    bool is_costly = order_is_guarding(gpu->order) || gpu->managed_reads;
    if (can_step_over(information->si_syscall) && (!is_costly || thread->caught_count < MANY_CALLS))
        signals_step(context);
}

static bool can_catch(api_thread_state *thread)
{
    struct sigaction action;
    sigset_t blocked;
    real_sigaction(SIGSYS, NULL, &action);
    if (action.sa_handler == SIG_DFL) {
        action = (struct sigaction){.sa_sigaction = on_system_call,
                                    .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
        real_sigaction(SIGSYS, &action, NULL);
        real_sigaction(SIGSYS, NULL, &action);
    }
    // The return from a signal handler is the one call that always passes.
    if (!thread->has_dispatch)
        thread->has_dispatch = prctl(SET_DISPATCH, DISPATCH_ON, action.sa_restorer, RESTORER_BYTES,
                                     &thread->catches_calls) == 0;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    return thread->has_dispatch && action.sa_sigaction == on_system_call &&
           !sigismember(&blocked, SIGSYS) && !sigismember(&blocked, SIGTRAP) &&
           !sigismember(&blocked, SIGSEGV);
}

#else

static bool can_catch(UNUSED api_thread_state *thread)
{
    return false;
}

#endif

bool system_calls_can_be_caught(void)
{
    return host_is_single_threaded(true) && can_catch(api_thread());
}

void system_calls_enter(void)
{
    if (!host_is_single_threaded(false))
        order_guard_shared_pages(gpu->order, false);
}

bool system_calls_leave(void)
{
    api_thread_state *thread = api_thread();
    bool passes = thread->lets_call_pass;
    thread->lets_call_pass = false;
    if (!order_is_guarding(gpu->order) && !(gpu->managed_reads && gpu->managed_reads->count) &&
        !watch_is_wanted())
        return false;
    signals_reclaim();
    bool catches = !passes && can_catch(thread);
    // A mark must not depend on the kernel, and a graded function has no files to use.
    bool shares_pages =
        host_is_single_threaded(true) && !passes && (catches || sim_settings.is_strict);
    order_guard_shared_pages(gpu->order, shares_pages);
    watch_close(shares_pages);
    return catches;
}
