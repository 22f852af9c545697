/** @file card.h
 *  @brief A card's measured constants, from which times are predicted. See docs/time.md. */
#pragma once
#include "base/pool.h"
#include "cards/constants.h"

#define CARD_DEFAULT "h100"

#define AS_INSTRUCTION_KIND(name) INSTRUCTION_##name,
typedef enum {
    CARD_SIMPLE_INSTRUCTIONS(AS_INSTRUCTION_KIND) CARD_COMPOUND_INSTRUCTIONS(AS_INSTRUCTION_KIND)
        INSTRUCTION_KIND_COUNT
} instruction_kind;

/** For one warp, in cycles. */
typedef struct {
    double latency; /**< Until its result can be used. */
    double cycles;  /**< For which it holds its pipe. */
    double slots;   /**< Of its scheduler's, which has one in each cycle. */
} instruction_speed;

#define AS_CARD_MEMBER(name) double name;
typedef struct {
    const char *name; /**< As its driver gives it. */
    CARD_CONSTANTS(AS_CARD_MEMBER)
    CARD_HOST_CONSTANTS(AS_CARD_MEMBER)
    instruction_speed instructions[INSTRUCTION_KIND_COUNT];
} card;

/** Reads the card that ships under @p name, in any letter case, or else the file at that path.
 *  @return NULL, or a message that says what is wrong. */
const char *card_load(pool *p, const char *name, card *out);
bool card_is_shipped(const char *name);
/** As card_load(), for the @p contents of a file that messages call @p path. */
const char *card_parse(pool *p, const char *path, const char *contents, card *out);
