#include "sim/source/stack.h"

#include <execinfo.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/source/tool.h"

enum { MAX_FRAMES = 96, BUCKETS = 4096, MAX_OBJECTS = 256, OBJECT_SHIFT = 48 };

struct host_stack {
    host_stack *next; // In its bucket.
    bool is_resolved, is_library;
    place at;
    uint64_t tally;
    size_t frame_count;
    uintptr_t frames[]; // Innermost first. Each is an object's index above an offset in its file.
};

/* The program, or a library of the user's. It is remembered after it has been unloaded. */
typedef struct {
    uintptr_t load_offset, code_start, code_end;
    char *path;       // NULL for the program.
    FILE *symboliser; // A socket to addr2line, which reads the debug information only once.
    pid_t asked_by;   // A fork must not share its parent's.
} code_object;

static struct {
    host_stack *buckets[BUCKETS];
    code_object objects[MAX_OBJECTS]; // The program comes first.
    _Atomic size_t object_count;      // Signal handlers read them without the lock.
    unsigned long long load_count;
} stacks;

static code_object *object_holding(uintptr_t address)
{
    for (size_t i = stacks.object_count; i-- > 0;)
        if (address >= stacks.objects[i].code_start && address < stacks.objects[i].code_end)
            return &stacks.objects[i];
    return NULL;
}

/* That tells the user's libraries from the system's, whose lines would be of no help. */
static bool needs_runtime(const ElfW(Dyn) * entries, uintptr_t load_offset)
{
    uintptr_t names = 0;
    for (const ElfW(Dyn) *e = entries; e->d_tag != DT_NULL; e++)
        if (e->d_tag == DT_STRTAB) // The loader relocates it only where it can write.
            names = e->d_un.d_ptr + (e->d_un.d_ptr < load_offset ? load_offset : 0);
    for (const ElfW(Dyn) *e = entries; e->d_tag != DT_NULL; e++) {
        const char *name =
            e->d_tag == DT_NEEDED && names ? (const char *)names + e->d_un.d_val : "";
        if (strstr(name, "libwarpup-sim") || strstr(name, "libcudart"))
            return true;
    }
    return false;
}

static int note_object(struct dl_phdr_info *loaded, UNUSED size_t size, void *load_count)
{
    *(unsigned long long *)load_count = loaded->dlpi_adds;
    if (loaded->dlpi_adds == stacks.load_count || stacks.object_count == MAX_OBJECTS)
        return 1;
    code_object found = {.load_offset = loaded->dlpi_addr};
    bool is_program = !stacks.object_count, is_library = false;
    for (const ElfW(Phdr) *p = loaded->dlpi_phdr; p < loaded->dlpi_phdr + loaded->dlpi_phnum; p++) {
        uintptr_t start = found.load_offset + p->p_vaddr;
        if (p->p_type == PT_LOAD && p->p_flags & PF_X) {
            found.code_start = found.code_start ? found.code_start : start;
            found.code_end = start + p->p_memsz;
        } else if (p->p_type == PT_DYNAMIC && *loaded->dlpi_name) {
            is_library = needs_runtime((const ElfW(Dyn) *)start, found.load_offset);
        }
    }
    found.path = is_library && !is_program ? realpath(loaded->dlpi_name, NULL) : NULL;
    const code_object *known = object_holding(found.code_start);
    bool is_known = known && known->path && found.path && known->load_offset == found.load_offset &&
                    strcmp(known->path, found.path) == 0;
    if (is_program || (found.path && !is_known)) {
        stacks.objects[stacks.object_count] = found;
        stacks.object_count++;
    } else {
        free(found.path);
    }
    return 0;
}

static void note_new_objects(void)
{
    unsigned long long load_count = 0;
    dl_iterate_phdr(note_object, &load_count);
    stacks.load_count = load_count;
}

void host_stack_prepare(void)
{
    void *frame;
    backtrace(&frame, 1); // The first call loads the unwinder.
    note_new_objects();
}

uintptr_t host_load_offset(void)
{
    return stacks.objects[0].load_offset;
}

bool host_code_is_program(uintptr_t address)
{
    return object_holding(address) != NULL;
}

/* Returns how many frames that made: none, if the code is not the user's. */
static size_t make_frame(uintptr_t address, uintptr_t *frame)
{
    const code_object *object = object_holding(address);
    if (object)
        *frame =
            (uintptr_t)(object - stacks.objects) << OBJECT_SHIFT | (address - object->load_offset);
    return object != NULL;
}

static host_stack *intern(const uintptr_t *frames, size_t count)
{
    size_t hash = 0, size_bytes = count * sizeof *frames;
    for (size_t i = 0; i < count; i++)
        hash = hash * 31 + frames[i];
    host_stack **bucket = &stacks.buckets[hash % BUCKETS];
    for (host_stack *known = *bucket; known; known = known->next)
        if (known->frame_count == count && memcmp(known->frames, frames, size_bytes) == 0)
            return known;
    host_stack *added = alloc_zeroed(1, sizeof *added + size_bytes);
    added->next = *bucket;
    added->frame_count = count;
    memcpy(added->frames, frames, size_bytes);
    return *bucket = added;
}

host_stack *host_stack_capture(uintptr_t instruction)
{
    void *returns[MAX_FRAMES];
    uintptr_t frames[MAX_FRAMES];
    size_t count = 0;
    note_new_objects();
    for (int i = 0, depth = backtrace(returns, MAX_FRAMES); i < depth; i++) {
        uintptr_t address = (uintptr_t)returns[i];
        // A return address may already belong to the next line.
        count += make_frame(address - (address != instruction), &frames[count]);
    }
    return intern(frames, count);
}

host_stack *host_stack_of_call(uintptr_t return_address)
{
    uintptr_t frame = 0;
    return intern(&frame, make_frame(return_address - 1, &frame));
}

/* If it cannot start, lines stay unknown. */
static FILE *start_symboliser(const code_object *object)
{
    char program[64];
    snprintf(program, sizeof program, "/proc/%d/exe", (int)getpid());
    char *arguments[] = {"addr2line", "-a", "-i", "-e", object->path ? object->path : program,
                         NULL};
    return tool_start(arguments, -1, false);
}

/* Takes one "path:line" of addr2line's answer, which come innermost first. */
static void consider(host_stack *stack, char *answer)
{
    char *colon = strrchr(answer, ':');
    int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (line <= 0 || place_is_users(stack->at))
        return;
    *colon = '\0';
    const source_file *file = source_file_named(answer);
    if (file->owner == OWNER_USER || (file->owner == OWNER_FOREIGN && !stack->at.file))
        stack->at = (place){file, line};
    else if (file->owner == OWNER_LIBRARY && !stack->at.file)
        stack->is_library = true;
}

static void resolve_frame(host_stack *stack, uintptr_t frame)
{
    code_object *object = &stacks.objects[frame >> OBJECT_SHIFT];
    if (object->asked_by != getpid())
        object->symboliser = start_symboliser(object);
    object->asked_by = getpid();
    if (!object->symboliser)
        return;
    // An answer has any number of lines, so a question about address 0 marks its end.
    char question[32], *answer = NULL;
    int length =
        snprintf(question, sizeof question, "%zx\n0\n", (size_t)(frame % (1ULL << OBJECT_SHIFT)));
    if (send(fileno(object->symboliser), question, (size_t)length, MSG_NOSIGNAL) != length)
        return;
    size_t capacity = 0;
    for (int echoes = 0; getline(&answer, &capacity, object->symboliser) > 0 && echoes < 2;) {
        if (strncmp(answer, "0x", 2) == 0)
            echoes++;
        else
            consider(stack, answer);
    }
    free(answer);
}

place host_stack_place(host_stack *stack)
{
    if (!stack)
        return (place){0};
    for (size_t i = 0; !stack->is_resolved && i < stack->frame_count; i++)
        if (!place_is_users(stack->at))
            resolve_frame(stack, stack->frames[i]);
    stack->is_resolved = true;
    return stack->at;
}

bool host_stack_is_library(host_stack *stack)
{
    host_stack_place(stack);
    return stack && stack->is_library;
}

uint64_t *host_stack_counter(host_stack *stack)
{
    return &stack->tally;
}

const char *host_stack_name(host_stack *stack)
{
    return place_name(host_stack_place(stack));
}
