#include "sim/host/imports.h"

#include <link.h>
#include <string.h>

static int has_name(struct dl_phdr_info *object, size_t info_bytes, void *name)
{
    (void)info_bytes;
    const ElfW(Dyn) *entry = NULL;
    for (const ElfW(Phdr) *h = object->dlpi_phdr; h < object->dlpi_phdr + object->dlpi_phnum; h++)
        if (h->p_type == PT_DYNAMIC)
            entry = (const void *)(object->dlpi_addr + h->p_vaddr);
    if (!entry || entry == _DYNAMIC)
        return false;
    uintptr_t names = 0, size_bytes = 0;
    for (; entry->d_tag != DT_NULL; entry++) {
        names = entry->d_tag == DT_STRTAB ? entry->d_un.d_ptr : names;
        size_bytes = entry->d_tag == DT_STRSZ ? entry->d_un.d_val : size_bytes;
    }
    if (names < object->dlpi_addr) // The loader has not relocated the vDSO's.
        names += object->dlpi_addr;
    return names && memmem((const void *)names, size_bytes, name, strlen(name)) != NULL;
}

bool host_imports(const char *name)
{
    return dl_iterate_phdr(has_name, (void *)name);
}
