# `warpup bench`, and the library that it links with lessons' benchmarks.

.PHONY: bench figures

BENCH_LIBRARY := $(BUILD)/lib/libwarpup-bench.a

$(WARPUP): | $(BENCH_LIBRARY)

$(BENCH_LIBRARY): $(call objects_of,$(wildcard common/bench/runner/*.c) common/machine/free_memory.c) \
    $(call base_objects,alloc)
	$(call step,ar) rm -f $@ && $(AR) rcs $@ $^

bench: all ## Time each lesson's versions on a GPU, or predict their times without one
	@$(WARPUP) bench

figures: all ## Bring the pages' figures and charts into line with benchmarks/
	@python3 docs/site/figures.py --warpup $(WARPUP)
