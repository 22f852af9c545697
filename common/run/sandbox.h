/** @file sandbox.h
 *  @brief Runs the compiler and the program of an answer that is not trusted.
 *
 *  docs/grading.md says what each kind of sandbox stops, and what none does. */
#pragma once
#include "base/process.h"
#include "machine/setup.h"

/** What stands between an answer and the machine. The warden's limits hold in all. */
typedef enum {
    SANDBOX_AUTO,       /**< Only to ask for: the first of the next two that works. */
    SANDBOX_BUBBLEWRAP, /**< Namespaces that hold nothing but what the step needs. */
    SANDBOX_USER,       /**< A user of its own, who owns nothing. It takes root to arrange. */
    SANDBOX_NONE        /**< The grader's own user. */
} sandbox_kind;

struct sandbox {
    sandbox_kind kind;  /**< Never ::SANDBOX_AUTO. */
    bool changes_user;  /**< Also under bubblewrap if we are root, whom no process limit binds. */
    bool may_enter;     /**< That user may pass closed folders, since Landlock holds it in. */
    const char *warden; /**< The program that applies the limits. */
    string_list system; /**< The tools, libraries and headers that every step may read. */
};

typedef struct {
    unsigned memory_mib; /**< Resident, in all its processes. */
    unsigned file_mib;   /**< Of any one file. */
    bool may_create;     /**< Whether it may make files in a folder that it may write. */
} sandbox_limits;

/** For compiling and linking. A file that sorts with Thrust takes up to 740 MiB. */
#define SANDBOX_BUILDING ((sandbox_limits){.memory_mib = 2048, .file_mib = 64, .may_create = true})
#define SANDBOX_BUILDING_SECONDS 180
/** For running. It leaves memory for the grader in a container of 768 MB. */
#define SANDBOX_RUNNING ((sandbox_limits){.memory_mib = 600, .file_mib = 64})

/** One confined step. Of #process, the arguments, variables, folder, time, streams, limit on output
 * and tick are used. */
typedef struct {
    process_request process; /**< Its folder is a scratch folder of its own. */
    sandbox_limits limits;   /**< Besides the time. */
    string_list readable;    /**< Besides the system, and the files that are among its arguments. */
    string_list writable;    /**< Files or folders. A file that is missing is made, empty. */
} sandbox_request;

typedef struct {
    process_result process; /**< Of the program itself. */
    const char *excess;  /**< What it did, such as "used more than 600 MiB of memory"; or NULL. */
    const char *trouble; /**< Why the sandbox failed, which is not the program's fault; or NULL. */
} sandbox_result;

/** Sets @p kind from @p name. @return Whether it is "auto", "bubblewrap", "user" or "none". */
bool sandbox_kind_named(const char *name, sandbox_kind *kind);
/** Fills @p box with a sandbox of kind @p wanted, after trying it. The course, the cache and the
 *  absolute paths @p secrets stay out of sight even if they lie among the system's files. If no
 *  other user can reach root's default cache, setup::cache may move. @return NULL, or why not. */
const char *sandbox_open(pool *p, setup *s, sandbox_kind wanted, const string_list *secrets,
                         sandbox *box);
/** @return "bubblewrap", "user" or "none"; "" for NULL. */
const char *sandbox_name(const sandbox *box);
const char *sandbox_describe(pool *p, const sandbox *box);
sandbox_result sandbox_run(pool *p, const sandbox *box, const sandbox_request *request);

/** The variable in which a teacher names the tools' folders that view_of_system() misses. */
#define TOOL_FOLDERS_VARIABLE "WARPUP_TOOL_FOLDERS"

/** @return NULL, or what is wrong with #TOOL_FOLDERS_VARIABLE. */
const char *view_confirm_tool_folders(pool *p);
/** @return The files and folders of the C and CUDA tools, with none of @p secrets inside them. */
string_list view_of_system(pool *p, const setup *s, const string_list *secrets);
/** @return The course's headers that an answer compiled by @p command may include. */
string_list view_of_headers(pool *p, const setup *s, const string_list *command);
/** @return Whether @p path is one of @p paths or lies below one, judging by spelling alone. */
bool view_covers(const char *path, const string_list *paths);
