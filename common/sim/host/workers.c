#include "sim/host/workers.h"

#include <dlfcn.h>
#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "sim/attributes.h"
#include "sim/report/settings.h"

/* Launches often come back to back, and waking a thread can take longer than one of them. */
enum { WAKEFUL_NS = 200000, LOOKS_BETWEEN_YIELDS = 64, STACK_BYTES = 1 << 20 };

/* The lowest bit of `present` says that helpers may still join, and the others count them. */
enum { IS_OPEN = 1, ONE_HELPER = 2 };

static struct {
    pthread_mutex_t in_use;
    pthread_key_t founder; // Has a value in the thread that started the first helper.
    bool is_prepared;
    atomic_bool are_only_threads; // That the process has ever started.
    pthread_t threads[SIM_MOST_JOBS];
    atomic_uint thread_count, job_number, present;
    atomic_bool is_ending;
    unsigned count;
    void (*job)(void *, unsigned);
    void *state;
} helpers = {.in_use = PTHREAD_MUTEX_INITIALIZER};

/* The first is missing before glibc 2.32. */
extern const char is_single_threaded __asm__("__libc_single_threaded") __attribute__((weak));
EXPORTED int watched_create(pthread_t *made, const pthread_attr_t *attributes,
                            void *(*body)(void *), void *argument) __asm__("pthread_create");

static int create_thread(pthread_t *made, const pthread_attr_t *attributes, void *(*body)(void *),
                         void *argument)
{
    __typeof__(create_thread) *original;
    *(void **)&original = dlsym(RTLD_NEXT, "pthread_create");
    return original(made, attributes, body, argument);
}

/* Once there are helpers, the C library's own flag no longer tells. */
int watched_create(pthread_t *made, const pthread_attr_t *attributes, void *(*body)(void *),
                   void *argument)
{
    helpers.are_only_threads = false;
    return create_thread(made, attributes, body, argument);
}

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* With more threads than cores, the one that is waited for may need this core. */
static void relax(unsigned look_count)
{
    if (look_count % LOOKS_BETWEEN_YIELDS == 0)
        sched_yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static void sleep_while(atomic_uint *word, unsigned value)
{
    while (*word == value)
        syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, NULL);
}

void workers_await(atomic_uint *word, unsigned value)
{
    int64_t end_ns = now_ns() + WAKEFUL_NS;
    for (unsigned looks = 1; *word == value && now_ns() < end_ns; looks++)
        relax(looks);
    sleep_while(word, value);
}

void workers_wake(atomic_uint *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX);
}

void workers_lock_slowly(atomic_bool *lock)
{
    for (unsigned looks = 1; *lock || atomic_exchange(lock, true); looks++)
        relax(looks);
}

/* Returns whether the job had a place for that helper. */
static bool take_part(unsigned number)
{
    unsigned present = helpers.present;
    do {
        if (!(present & IS_OPEN))
            return true;
    } while (!atomic_compare_exchange_weak(&helpers.present, &present, present + ONE_HELPER));
    bool is_wanted = number < helpers.count;
    if (is_wanted)
        helpers.job(helpers.state, number);
    if (atomic_fetch_sub(&helpers.present, ONE_HELPER) == ONE_HELPER)
        workers_wake(&helpers.present);
    return is_wanted;
}

static void *help(void *number)
{
    for (unsigned seen; seen = helpers.job_number, !helpers.is_ending;)
        (take_part((unsigned)(uintptr_t)number) ? workers_await : sleep_while)(&helpers.job_number,
                                                                               seen);
    return NULL;
}

/* A program that ends by pthread_exit lives for as long as it has any thread. */
static void end_helpers(UNUSED void *unused)
{
    pthread_mutex_lock(&helpers.in_use);
    helpers.is_ending = true;
    helpers.job_number++;
    workers_wake(&helpers.job_number);
    for (; helpers.thread_count; helpers.thread_count--)
        pthread_join(helpers.threads[helpers.thread_count], NULL);
    helpers.is_ending = false;
    pthread_mutex_unlock(&helpers.in_use);
}

static void forget_helpers(void)
{
    helpers.in_use = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    helpers.thread_count = helpers.present = 0;
}

/* If the machine refuses a thread, the others do its work. */
static void start_helpers(unsigned count)
{
    if (!helpers.is_prepared) {
        if (pthread_key_create(&helpers.founder, end_helpers) != 0)
            return;
        pthread_atfork(NULL, NULL, forget_helpers);
        helpers.is_prepared = true;
        helpers.are_only_threads = &is_single_threaded && is_single_threaded;
    }
    if (!helpers.thread_count)
        pthread_setspecific(helpers.founder, &helpers);
    sigset_t all, before;
    pthread_attr_t attributes;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (uintptr_t number = helpers.thread_count + 1;
         number <= count &&
         !create_thread(&helpers.threads[number], &attributes, help, (void *)number);
         number++)
        helpers.thread_count++;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void workers_run(unsigned count, void (*job)(void *state, unsigned number), void *state)
{
    if (count == 1) {
        job(state, 0);
        return;
    }
    pthread_mutex_lock(&helpers.in_use);
    helpers.count = count;
    helpers.job = job;
    helpers.state = state;
    helpers.present = IS_OPEN;
    helpers.job_number++;
    workers_wake(&helpers.job_number);
    if (helpers.thread_count < count - 1)
        start_helpers(count - 1);
    job(state, 0);
    helpers.present -= IS_OPEN;
    for (unsigned present = helpers.present; present; present = helpers.present)
        workers_await(&helpers.present, present);
    pthread_mutex_unlock(&helpers.in_use);
}

size_t host_thread_count(void)
{
    struct stat threads; // A folder has two links, and one for each folder in it.
    bool is_known =
        stat("/proc/self/task", &threads) == 0 && threads.st_nlink > 2 + helpers.thread_count;
    return is_known ? threads.st_nlink - 2 - helpers.thread_count : 0;
}

bool host_is_single_threaded(bool looks)
{
    if (!&is_single_threaded)
        return sim_settings.is_strict;
    if (looks && helpers.are_only_threads && host_thread_count() > 1)
        helpers.are_only_threads = false;
    return is_single_threaded || helpers.are_only_threads;
}

unsigned workers_thread_count(void)
{
    return helpers.thread_count;
}
