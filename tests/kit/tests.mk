$(eval $(call unit_tests,tests/kit,$(COMPARE_OBJECTS) $(TRIAL_OBJECTS)))
