#include "base/capture.h"

#include "base/alloc.h"

FILE *capture_start(capture *c)
{
    *c = (capture){0};
    c->stream = alloc_or_exit(open_memstream(&c->bytes, &c->size_bytes));
    return c->stream;
}

char *capture_end(pool *p, capture *c)
{
    fclose(c->stream);
    return pool_keep(p, alloc_or_exit(c->bytes));
}
