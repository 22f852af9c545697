/* Creating, destroying and asking about texture and surface objects. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/arrays/formats.h"
#include "sim/copies/array_ends.h"
#include "sim/texture/prepare.h"

enum { START_ALIGNMENT = 512, PITCH_ALIGNMENT = 32, MOST_ELEMENTS = 1 << 30 };
enum { MOST_WIDTH = 131072, MOST_HEIGHT = 65000, MOST_PITCH_BYTES = 2097120 };

static cudaError_t refuse(const char *words, const char *advice)
{
    finding_note(api_report(KIND_BAD_ARGUMENT, "%s was given %s", api_name(), words), "%s", advice);
    return api_refuse(cudaErrorInvalidValue);
}

static void set_levels(image *im, const image_level *levels, unsigned count)
{
    im->levels = memcpy(alloc_zeroed(count, sizeof *levels), levels, count * sizeof *levels);
    im->level_count = count;
}

static cudaError_t image_of_memory(const struct cudaResourceDesc *r, image *im)
{
    bool is_pitched = r->resType == cudaResourceTypePitch2D;
    im->shape = is_pitched ? SHAPE_2D : SHAPE_BUFFER;
    im->address = (uintptr_t)(is_pitched ? r->res.pitch2D.devPtr : r->res.linear.devPtr);
    API_TRY(
        format_of_channels(is_pitched ? &r->res.pitch2D.desc : &r->res.linear.desc, &im->format));
    size_t width = // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the format was checked.
        is_pitched ? r->res.pitch2D.width : r->res.linear.sizeInBytes / texel_bytes(im->format);
    size_t height = is_pitched ? r->res.pitch2D.height : 1;
    size_t pitch_bytes = is_pitched ? r->res.pitch2D.pitchInBytes : 0;
    set_levels(im, &(image_level){{(int64_t)width, (int64_t)height, 1}, .pitch_bytes = pitch_bytes},
               1);
    if (!im->address)
        return refuse("a null pointer to the texels", "Allocate the memory before describing it.");
    if (im->address % START_ALIGNMENT)
        return refuse("texels that do not start at a multiple of 512 bytes",
                      "Use the pointer that cudaMalloc gave, and add any offset to the index.");
    if (pitch_bytes % PITCH_ALIGNMENT)
        return refuse(phrase_of("a pitch of %zu, which is no multiple of 32", pitch_bytes).words,
                      "Allocate with cudaMallocPitch, and pass the pitch that it gives.");
    if (width > (is_pitched ? MOST_WIDTH : MOST_ELEMENTS) || height > MOST_HEIGHT ||
        pitch_bytes > MOST_PITCH_BYTES)
        return refuse(
            phrase_of("%zu x %zu texels, or a pitch, past the limit", width, height).words,
            "cudaGetDeviceProperties gives the limits. A width counts elements.");
    for (int axis = 0; axis < 2 && is_pitched; axis++) // A card accepts an empty image.
        im->levels->size[axis] += !im->levels->size[axis];
    return cudaSuccess;
}

static unsigned at_most(unsigned value, unsigned limit)
{
    return value < limit ? value : limit;
}

static cudaError_t apply_view(const struct cudaResourceViewDesc *view, const cuda_array *a,
                              image *im)
{
    API_TRY(format_of_view(view->format, &im->format));
    int64_t faces = im->shape >= SHAPE_CUBE ? CUBE_FACES : 1;
    unsigned layer_count = (unsigned)(im->levels->size[2] / faces);
    if (memcmp(&a->extent, &(struct cudaExtent){view->width, view->height, view->depth},
               sizeof a->extent) != 0)
        return refuse("a view whose size is not the array's",
                      "Give the extent that it was allocated with, zeros included.");
    if (view->firstMipmapLevel > view->lastMipmapLevel || view->firstLayer > view->lastLayer ||
        (!a->is_mipmapped && view->lastMipmapLevel) ||
        (!shape_is_layered(im->shape) && view->lastLayer))
        return refuse("a view of levels or layers that the array does not have",
                      "Clear the view with = {0} before filling it in.");
    unsigned first_level = at_most(view->firstMipmapLevel, im->level_count - 1);
    im->level_count = at_most(view->lastMipmapLevel, im->level_count - 1) - first_level + 1;
    memmove(im->levels, im->levels + first_level, im->level_count * sizeof *im->levels);
    int64_t first_layer = at_most(view->firstLayer, layer_count - 1);
    for (unsigned i = 0; i < im->level_count && shape_is_layered(im->shape); i++) {
        im->levels[i].offset = row_start(&im->levels[i], 0, first_layer * faces);
        im->levels[i].size[2] =
            (at_most(view->lastLayer, layer_count - 1) - first_layer + 1) * faces;
    }
    return cudaSuccess;
}

/* The caller frees the levels, even if this fails. */
static cudaError_t image_of_resource(const struct cudaResourceDesc *r,
                                     const struct cudaResourceViewDesc *view, image *im)
{
    API_TRY(api_check_choice(r->resType, cudaResourceTypePitch2D, "type of resource"));
    if (r->resType >= cudaResourceTypeLinear)
        return image_of_memory(r, im);
    bool is_mipmapped = r->resType == cudaResourceTypeMipmappedArray;
    const cuda_array *a;
    API_TRY(array_find(is_mipmapped ? (void *)r->res.mipmap.mipmap : (void *)r->res.array.array,
                       is_mipmapped, &a));
    *im = a->image;
    set_levels(im, a->image.levels, a->image.level_count);
    return view ? apply_view(view, a, im) : cudaSuccess;
}

static cudaError_t check_sampler(texture *t)
{
    const struct cudaTextureDesc *s = &t->sampler;
    bool is_packed = t->image.format.kind > CHANNEL_FLOAT;
    API_TRY(format_as_read(s, &t->image.format));
    if (is_packed && t->resource.resType >= cudaResourceTypeLinear)
        return refuse("a normalised format for memory that is no array",
                      "Describe plain integers: cudaReadModeNormalizedFloat converts them.");
    if ((unsigned)(s->addressMode[0] | s->addressMode[1]) > cudaAddressModeBorder ||
        (t->image.shape == SHAPE_3D && (unsigned)s->addressMode[2] > cudaAddressModeBorder) ||
        (unsigned)(s->filterMode | s->mipmapFilterMode) > cudaFilterModeLinear ||
        (s->seamlessCubemap && t->image.shape < SHAPE_CUBE))
        return refuse("a mode that is unknown, or is only for a cubemap",
                      "Clear the cudaTextureDesc with = {0} before filling it in.");
    return cudaSuccess;
}

static cudaError_t create(unsigned long long *handle, texture t,
                          const struct cudaResourceViewDesc *view)
{
    cudaError_t error = image_of_resource(&t.resource, view, &t.image);
    error = error || t.is_surface ? error : check_sampler(&t);
    error =
        error ? error : API_PUT(handle, gpu->textures.first_object + gpu->textures.object_count);
    if (error != cudaSuccess) {
        free(t.image.levels);
        return error;
    }
    t.view = view ? *view : t.view;
    t.created_by = api_caller();
    texture_prepare(&t);
    *ARRAY_PUSH(gpu->textures.objects, gpu->textures.object_count) = t;
    const allocation *memory = heap_find(gpu->heap, t.image.address);
    if (t.is_surface || !memory || !memory->is_live || sim_settings.checks_only_memory)
        return cudaSuccess;
    if (!gpu->stale_fetches)
        gpu->stale_fetches = observers_add(&gpu->observers, &stale_fetch_check);
    stale_fetches_watch(gpu->stale_fetches, memory);
    return cudaSuccess;
}

EXPORTED cudaError_t cudaCreateTextureObject(cudaTextureObject_t *pTexObject,
                                             const struct cudaResourceDesc *pResDesc,
                                             const struct cudaTextureDesc *pTexDesc,
                                             const struct cudaResourceViewDesc *pResViewDesc)
{
    API_DEVICE_CALL();
    if (!pResDesc || !pTexDesc)
        return api_bad_argument(pResDesc ? cudaErrorInvalidResourceHandle : cudaErrorInvalidValue,
                                TOPIC_NONE, "a null pointer for a descriptor");
    return create(pTexObject, (texture){.resource = *pResDesc, .sampler = *pTexDesc}, pResViewDesc);
}

EXPORTED cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *pSurfObject,
                                             const struct cudaResourceDesc *pResDesc)
{
    API_DEVICE_CALL();
    if (!pResDesc || pResDesc->resType != cudaResourceTypeArray)
        return refuse("a resource that is no CUDA array",
                      "A surface needs cudaResourceTypeArray. A kernel can write other memory "
                      "through its pointer.");
    return create(pSurfObject, (texture){.is_surface = true, .resource = *pResDesc}, NULL);
}

/* The real runtime does not object to a bad handle here. */
static cudaError_t destroy(uint64_t handle, bool is_surface)
{
    texture *t = texture_find(&gpu->textures, handle);
    if (t && !t->destroyed_by && t->is_surface == is_surface)
        t->destroyed_by = api_caller();
    else if (t && t->destroyed_by)
        api_report(KIND_BAD_FREE, "%s was given an object that was already destroyed at %s",
                   api_name(), host_stack_name(t->destroyed_by));
    else if (handle)
        api_report(KIND_BAD_FREE, "%s was given something that is no %s object", api_name(),
                   is_surface ? "surface" : "texture");
    return cudaSuccess;
}

EXPORTED cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texObject)
{
    API_DEVICE_CALL();
    return destroy(texObject, false);
}

EXPORTED cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surfObject)
{
    API_DEVICE_CALL();
    return destroy(surfObject, true);
}

static cudaError_t find(uint64_t handle, const texture **found)
{
    *found = texture_find(&gpu->textures, handle);
    if (*found && !(*found)->destroyed_by)
        return cudaSuccess;
    api_bad_argument(cudaErrorInvalidValue, TOPIC_NONE,
                     "an object that was never created, or was destroyed");
    return cudaErrorInvalidValue;
}

EXPORTED cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *pResDesc,
                                                      cudaTextureObject_t texObject)
{
    API_DEVICE_CALL();
    const texture *t;
    API_TRY(find(texObject, &t));
    return api_put(pResDesc, &t->resource, sizeof *pResDesc);
}

EXPORTED cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *pResDesc,
                                                      cudaSurfaceObject_t surfObject)
{
    API_CALL();
    return cudaGetTextureObjectResourceDesc(pResDesc, surfObject);
}

EXPORTED cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *pTexDesc,
                                                     cudaTextureObject_t texObject)
{
    API_DEVICE_CALL();
    const texture *t;
    API_TRY(find(texObject, &t));
    struct cudaTextureDesc s = t->sampler;
    int *flags[] = {&s.sRGB, &s.normalizedCoords, &s.disableTrilinearOptimization,
                    &s.seamlessCubemap};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        *flags[i] = *flags[i] != 0;
    return api_put(pTexDesc, &s, sizeof s);
}

EXPORTED cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *pResViewDesc,
                                                          cudaTextureObject_t texObject)
{
    API_DEVICE_CALL();
    const texture *t;
    API_TRY(find(texObject, &t));
    return api_put(pResViewDesc, &t->view, sizeof *pResViewDesc);
}

EXPORTED cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(
    size_t *maxWidthInElements, const struct cudaChannelFormatDesc *fmtDesc, int device)
{
    API_CALL();
    texel_format format;
    API_TRY(api_check_ordinal(device));
    API_TRY(format_of_channels(fmtDesc, &format));
    return API_PUT(maxWidthInElements, MOST_ELEMENTS);
}
