# Builds the tests and hands them to CTest, which needs only a CTestTestfile.cmake.

.PHONY: test test-full test-programs

# `$(eval $(call unit_tests,FOLDER,OBJECTS))` builds each FOLDER/test_*.c, linked with OBJECTS.
define unit_tests
TEST_PRODUCTS += $(patsubst %.c,$(BUILD)/%,$(wildcard $1/test_*.c))
$(patsubst %.c,$(BUILD)/%,$(wildcard $1/test_*.c)): $(BUILD)/%: $(BUILD)/obj/%.o $2
	$$(call step,link) $$(CC) $$(CFLAGS) $$^ $$(LDLIBS) -o $$@
endef

$(BUILD)/obj/tests/%.o: CFLAGS += -Itests/support

include $(wildcard tests/*/tests.mk)

# Written on every run, because it holds absolute paths and the checkout may have moved.
$(BUILD)/CTestTestfile.cmake: FORCE
	@printf '%s\n' 'set(SOURCE_DIR [[$(CURDIR)]])' 'set(BUILD_DIR [[$(abspath $(BUILD))]])' \
	    'set(NVCC [[$(NVCC)]])' 'set(CUDA_LIB [[$(CUDA_LIB)]])' \
	    'include("$${SOURCE_DIR}/tests/support/register.cmake")' >$@

test-programs: $(PRODUCTS) $(TEST_PRODUCTS) $(BUILD)/CTestTestfile.cmake

run_ctest = common/setup/ctest.sh $(BUILD) -j$(JOBS) $(if $(TESTS),-R '$(value TESTS)')

test: test-programs ## Run the project's tests; TESTS=regex picks some
	@$(run_ctest) --label-exclude slow

test-full: test-programs ## Run the slow tests as well
	@$(run_ctest)
