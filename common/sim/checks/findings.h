/** @file findings.h
 *  @brief The mistakes found so far, in the order in which they happened. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "findings/kinds.h"
#include "sim/source/place.h"

#define UNSUPPORTED_ADVICE \
    "This is a limit of the simulator, and need not be a mistake of yours. Try it on a GPU."

typedef struct finding finding; /**< Lives for ever. The functions here ignore a NULL one. */

/** @return A new finding to fill in; or NULL if this kind was found at this line before, in which
 *          case the repeat is counted. Its topic is that of its kind. */
finding *finding_open(finding_kind kind, place at);
/** As finding_open(), but it is never a repeat. */
finding *finding_open_another(finding_kind kind, place at);
/** Appends to the one line that says what happened. */
void finding_say(finding *f, const char *format, ...) __attribute__((format(printf, 2, 3)));
void finding_note(finding *f, const char *format, ...) __attribute__((format(printf, 2, 3)));
/** Gives @p f a closer topic, a literal, unless it has ::TOPIC_THRUST. @return @p f. */
finding *finding_about(const char *topic, finding *f);
/** Names the memory that it is about: an allocation::serial, or another number that is not 0. */
void finding_set_subject(finding *f, uint64_t subject);

/** A thread that a finding is about, and the line at which it acted. */
typedef struct {
    place at;
    uint64_t grid;   /**< Its launch_request::seed, which tells one launch from the next. */
    uint64_t block;  /**< See block::position. */
    uint32_t thread; /**< In its block, x fastest. */
} finding_thread;

/** Says where a trace is to open. A race has two threads: first the one at the finding's line. */
void finding_add_thread(finding *f, finding_thread who);

/** A finding, for whoever walks them with findings_next(). Start from `{0}`. */
typedef struct {
    const finding *of;
    finding_kind kind;
    place at;
    const finding_thread *threads;
    size_t thread_count;
} finding_view;

/** Moves to the next finding or note that is neither withdrawn nor suppressed. */
bool findings_next(finding_view *view);
finding *finding_at(finding_kind kind, place at);
/** Lets findings_excuse() withdraw @p f, unless it has happened more often than this was said. */
void finding_acknowledge(finding *f);

bool findings_exist(finding_kind kind, uint64_t subject);
/** Withdraws those of that kind about that memory, because their cause has been found. */
void findings_withdraw(finding_kind kind, uint64_t subject);
void findings_excuse(void);
/** @return How many there are, without notes and those that are suppressed. */
int findings_count(void);
/** @return Whether there is a finding or a note, suppressed or not. */
bool findings_any(void);
/** Shows the finding that ends the program, whatever is suppressed. */
void findings_reveal_latest(void);
/** @return Whether a suppression names a kernel. */
bool findings_need_kernel(void);
/** Names the kernel that is running, or NULL. */
void findings_set_kernel(const char *name);
void findings_set_span(int span);
void findings_flush(void);
