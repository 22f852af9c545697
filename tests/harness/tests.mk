$(eval $(call unit_tests,tests/harness,$(CHECK_OBJECTS)))
$(BUILD)/tests/harness/%: LDLIBS += -ldl
