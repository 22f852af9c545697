/** @file constants.h
 *  @brief What a card file holds. Its microbenchmarks, in common/calibrate, say what each means. */
#pragma once
// clang-format off

/** Kinds of PTX instruction that become one machine instruction. */
#define CARD_SIMPLE_INSTRUCTIONS(X) \
    X(float) X(half) X(double) X(logic) X(multiply) X(wide_multiply) X(special) X(bit_count) \
    X(to_float) X(conversion) X(long_conversion) X(shuffle) X(match)

/** Those that become several, so that their issue slots are measured too. */
#define CARD_COMPOUND_INSTRUCTIONS(X) \
    X(long_multiply) X(long_wide_multiply) X(scaled_special) X(sine) X(float_divide) \
    X(float_reciprocal) X(float_root) X(double_divide) X(double_reciprocal) X(double_root) \
    X(divide) X(repeated_divide) X(unsigned_divide) X(repeated_unsigned_divide) X(long_divide)

/** Of the host's calls, and of what lies between kernels. */
#define CARD_HOST_CONSTANTS(X) \
    X(launch_issue_ns) X(event_issue_ns) X(launch_gap_ns) X(handover_ns) X(wait_ns) X(graph_ns) \
    X(graph_issue_ns) X(node_gap_ns) X(branch_ns) X(upload_ns) X(upload_issue_ns) \
    X(upload_gap_ns) X(upload_gb_s) X(download_ns) X(download_issue_ns) X(download_gap_ns) \
    X(download_gb_s) X(device_copy_ns) X(device_copy_issue_ns) X(device_copy_gap_ns) \
    X(device_copy_gb_s) X(fill_ns) X(fill_issue_ns) X(fill_gap_ns) X(fill_gb_s) \
    X(pageable_upload_gb_s) X(pageable_download_gb_s) X(duplex_gb_s) X(mapped_gb_s) \
    X(page_fault_ns) X(migration_gb_s) X(prefetch_gb_s) X(allocation_ns) X(free_ns) \
    X(small_allocation_ns) X(pinning_gb_s) X(child_ns) X(tail_ns) X(child_gap_ns) \
    X(child_issue_ns)

/** The rest. One that names no unit is in a processor's cycles. */
#define CARD_CONSTANTS(X) \
    X(architecture) X(processors) X(warps_per_processor) X(blocks_per_processor) \
    X(registers_per_processor_k) X(shared_per_processor_kib) X(shared_reserved_kib) X(l2_mib) \
    X(clock_ghz) X(launch_ns) X(block_dispatch_ns) X(block_turn_cycles) X(warp_turn_cycles) \
    X(loop_cycles) X(jump_cycles) X(barrier_cycles) X(barrier_warp_cycles) X(fence_cycles) \
    X(tensor_latency) X(tensor_cycles) X(shared_latency) X(l1_latency) X(l1_line_latency) \
    X(constant_latency) X(texture_latency) X(shared_float_atomic_latency) X(shared_pass_cycles) \
    X(l1_request_cycles) X(l1_line_cycles) X(constant_cycles) X(texture_cycles) \
    X(shared_float_atomic_cycles) X(shared_float_atomic_turn_cycles) X(l1_kib) X(l2_latency_ns) \
    X(dram_latency_ns) X(l2_write_gb_s) X(l2_read_gb_s) X(dram_write_gb_s) X(dram_read_gb_s) \
    X(dram_copy_gb_s) X(l2_scattered_read_ns) X(l2_scattered_write_ns) X(dram_scattered_read_ns) \
    X(dram_scattered_write_ns) X(l1_miss_cycles) X(l1_write_line_cycles) \
    X(l1_write_sector_cycles) X(overlap) X(atomic_latency_ns) X(atomic_spread_ns) \
    X(atomic_slice_ns) X(atomic_float_ns) X(atomic_slice_bytes)
// clang-format on
