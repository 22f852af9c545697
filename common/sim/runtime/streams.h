/** @file streams.h
 *  @brief Streams, which here are only a record of what is known to come before what. */
#pragma once
#include "base/text.h"
#include "sim/checks/order.h"
#include "sim/runtime/api.h"

typedef struct stream stream; /**< Lives for ever. */

/** Begins an entry point, as API_DEVICE_CALL() does, whose stream is then called `s`. */
#define API_STREAM_CALL(handle) \
    API_DEVICE_CALL();          \
    struct stream *s;           \
    API_TRY(stream_find(handle, &s))

/** Sets @p found to the stream of a handle. @return Success, or the error of a refusal. */
cudaError_t stream_find(cudaStream_t handle, stream **found);
/** Begins a piece of work, for order_touch(). @p what must live for ever. @return It. */
stream_work stream_work_begin(stream *s, const char *what);
/** Ends it. */
void stream_work_end(stream *s);
/** @return All that the stream's next piece of work would follow. */
const stream_clock *stream_history(stream *s);
/** Makes the stream's later work follow @p clock. */
void stream_follow(stream *s, const stream_clock *clock);

/** The host waits for all in @p clock; what kernels printed appears. */
void streams_wait_for(const stream_clock *clock);
/** @return Whether it has waited for all in @p clock. */
bool streams_host_knows(const stream_clock *clock);
/** The host waits for everything. */
void streams_wait_for_all(void);
/** Reports work that neither the host nor the default stream has waited for. */
void streams_report_strays(void);

/** @return Where the kernel that is being launched is to print. */
text *streams_output(void);
/** Prints what kernels have printed. */
void streams_print_output(void);
/** Reports printed text that the program never waited for. */
void streams_report_lost_output(void);
