/** @file execute.h
 *  @brief Runs a built program on its backend, and gathers what became of it. */
#pragma once
#include "base/process.h"
#include "findings/finding.h"
#include "machine/gpu.h"
#include "sim/report/sim_report.h"

/** When to give up on a program. 0 is no limit. */
typedef struct {
    unsigned long long instructions; /**< Of warps, without any block finishing. Simulator only. */
    unsigned long long host_seconds; /**< Of CPU time in host code. Simulator only. */
    unsigned long long wall_seconds; /**< For a program that waits and uses no CPU. */
} run_limits;

/** What a repeated run is to record: see tracing.h, and ::SIM_ENV_TRACE. */
typedef struct {
    const char *blocks; /**< NULL for no trace. */
    int case_number;
    uint64_t stored_at;
    const char *source; /**< May be NULL. */
} trace_request;

typedef struct {
    const backend *target;   /**< What it was built for. */
    string_list arguments;   /**< The program, then its arguments. */
    const char *scratch;     /**< A folder for the simulator's report. */
    const char *results;     /**< The file that a confined program may write, or NULL. */
    unsigned long long seed; /**< For the order of blocks and warps. */
    run_limits limits;
    string_list foreign_paths; /**< Folders of source that is not the user's. */
    /** It is a lesson's driver: it runs in #scratch with its output kept and its memory limited,
     *  and every refused call is a finding. Otherwise it has the user's terminal and folder. */
    bool is_driver;
    bool samples_warp; /**< The report is to hold the requests of each launch's first warp. */
    bool is_profiled;  /**< The report is to have counts for each source line. */
    bool omits_launches, checks_only_memory;
    unsigned long long job_count; /**< 0 for one on each core. A driver has one. */
    bool predicts;    /**< The report is to have predicted times, as a profile's has anyway. */
    const char *card; /**< For those: see card_load(). NULL for the default. */
    unsigned long long device_memory_gib;        /**< 0 for the default. */
    const char *muted_kinds, *suppressions_path; /**< May be NULL. A driver's are ignored. */
    size_t output_limit_bytes;                   /**< See process_request::output_limit_bytes. */
    /* These four are as in ::process_request. */
    string_list environment;
    const process_streams *streams;
    bool (*attend)(void *attendant);
    void *attendant;
    /** An element whose writer is sought, or NULL. The run then ends at its result. */
    const wrong_element *watched;
    trace_request trace;
    const char *port_mode;                 /**< The value of ::SIM_ENV_PORT, or NULL. */
    string_list input_files, output_files; /**< What a confined program may read, and write. */
} run_request;

/** End it with execution_free(). */
typedef struct {
    process_result process;
    sim_report report;   /**< Empty on a card. */
    const char *trouble; /**< Why the program could not be run at all, or NULL. */
    bool is_driver;      /**< See run_request::is_driver. */
    bool is_confined;    /**< It ran in setup::confined. */
    const char *excess;  /**< See sandbox_result::excess. */
    const char *trace;   /**< What sim/trace/export.h describes, if it was asked for; or NULL. */
} execution;

execution execute(pool *p, const setup *s, const run_request *request);
/** @return Whether the program seems not to have been loaded. A program can print that itself, so
 *  with run_request::results it is for the caller to say whether that is trouble. */
bool execution_lacks_library(const execution *e);
void execution_free(execution *e);
/** Adds a copy of one of the simulator's findings. @return The copy. */
finding *findings_add_simulated(pool *p, findings *list, const sim_finding *found);
/** @return A copy of sim_report::writer. */
element_writer execution_writer(pool *p, const execution *e);
/** @return All that the simulator found, and then how the program died, if that is news. */
findings execution_findings(pool *p, const execution *e);
/** Adds `no-progress` if the wall clock ended the program, or `crash` if a signal or another
 *  limit did. @return The finding, or NULL if it was neither. */
finding *findings_add_death(pool *p, findings *list, const execution *e);
