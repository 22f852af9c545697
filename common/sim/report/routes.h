/** @file routes.h
 *  @brief The ways that a copy or a fill can take, which differ in speed. */
#pragma once
#include <stdint.h>

typedef enum {
    ROUTE_UPLOAD, /**< This and the next are for pinned memory. */
    ROUTE_DOWNLOAD,
    ROUTE_PAGEABLE_UPLOAD,
    ROUTE_PAGEABLE_DOWNLOAD,
    ROUTE_ON_HOST,
    ROUTE_ON_DEVICE,
    ROUTE_FILL,
    ROUTE_COUNT
} route;

typedef struct {
    route route;
    uint64_t size_bytes; /**< 0 for work that is no copy or fill. */
} transfer_size;

/** @return The word for @p r in JSON. */
static inline const char *route_name(route r)
{
    static const char *const names[ROUTE_COUNT] = {"pinned-to-device",
                                                   "device-to-pinned",
                                                   "pageable-to-device",
                                                   "device-to-pageable",
                                                   "host-to-host",
                                                   "device-to-device",
                                                   "fill"};
    return names[r];
}
