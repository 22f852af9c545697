$(eval $(call unit_tests,tests/variants,$(CORE_LIBRARY)))
