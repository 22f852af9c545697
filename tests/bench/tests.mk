$(eval $(call unit_tests,tests/bench,$(BENCH_OBJECTS) $(CHECK_OBJECTS) \
    $(call objects_of,common/demo/svg.c)))
$(BUILD)/tests/bench/%: LDLIBS += -ldl
