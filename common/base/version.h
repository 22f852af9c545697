/** @file version.h
 *  @brief Warpup's version. The set-up scripts read it from here too. */
#pragma once

/** Names the source archive, and is what `warpup --version` prints. */
#define WARPUP_VERSION "0.1.0"
