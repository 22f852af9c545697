$(eval $(call unit_tests,tests/score,$(CHECK_OBJECTS)))
$(BUILD)/tests/score/%: LDLIBS += -ldl
