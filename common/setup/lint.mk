# `make lint`. The slow tools leave a stamp for each file, and look again only when it changes.

.PHONY: lint lint-format lint-shell lint-python lint-page lint-starters format

LINT_FOLDERS := common lessons solutions tests docs
lint_files = $(call files_under,$(LINT_FOLDERS),$1)
LINT_FORMATTED = $(call lint_files,*.h) $(call lint_files,*.c) $(call lint_files,*.cu)
LINT_SHELL = $(call lint_files,*.sh) $(wildcard .ci/run)
LINT_PYTHON = $(call lint_files,*.py)

# Starters and test answers are unfinished or wrong on purpose, so only their layout is checked.
# The same goes for the projects that have a build of their own.
lint_starters = $(addprefix $(dir $1)../,$(filter %.c %.cu,$(file <$1)))
LINT_STARTERS := $(foreach list,$(wildcard lessons/*/harness/starters.sha256),$(call lint_starters,$(list)))
LINT_EXEMPT := $(subst /harness/../,/,$(LINT_STARTERS)) tests/answers/% \
               tests/conformance/project/% tests/conformance/ports/% tests/ports/%
LINT_C := $(filter-out $(LINT_EXEMPT),$(call lint_files,*.c))
LINT_CUDA := $(filter-out $(LINT_EXEMPT),$(call files_under,common lessons solutions,*.cu))

# A file in lessons/ or solutions/ also sees the headers of its lesson.
lint_includes = -Icommon -Icommon/include -Itests/support \
    $(addprefix -I,$(wildcard lessons/$(word 2,$(subst /, ,$<))))

lint: lint-format lint-shell lint-python lint-page lint-starters ## Check style, warnings and likely bugs
lint: $(patsubst %,$(BUILD)/lint/%.ok,$(LINT_C) $(LINT_CUDA))

format: has-clang-format ## Lay out all C and CUDA as lint wants it
	@clang-format -i $(LINT_FORMATTED)

lint-format: has-clang-format
	@clang-format --dry-run --Werror $(LINT_FORMATTED)

lint-shell: has-shellcheck
	@shellcheck --external-sources $(LINT_SHELL)

lint-python:
	@$(if $(LINT_PYTHON),common/setup/lint-python.sh $(BUILD) $(LINT_PYTHON))

# Debian's eslint needs the path under any other node than Debian's.
lint-page: has-eslint has-tidy
	@NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config common/trace/eslint.json \
	    --format unix common/trace/page/*.js
	@tidy -quiet -errors --drop-empty-elements no common/trace/page/page.html

# The list tells a starter from a student's work on it. `warpup try --new-starter` renews a line.
lint-starters:
	@common/setup/starters.sh --list | sha256sum --check --quiet

# gcc compiles the file too: lesson code is otherwise built only by warpup.
$(BUILD)/lint/%.c.ok: %.c .clang-tidy $(TOOLKIT) | has-clang-tidy
	$(call step,tidy) $(CC) $(CFLAGS) -Werror $(CUDA_CFLAGS) $(lint_includes) -fsyntax-only \
	    -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- -std=c11 -D_GNU_SOURCE -Wall -Wextra $(CUDA_CFLAGS) $(lint_includes) \
	    >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

# A file beside a Makefile may call device functions of its neighbours, and calibrate's kernels launch.
$(BUILD)/lint/%.cu.ok: %.cu $(TOOLKIT)
	$(call step,nvcc) '$(NVCC)' -arch=compute_75 -code=sm_75 -Werror all-warnings \
	    -Xcompiler -Wall,-Wextra,-Werror $(lint_includes) -MMD -MP -MT $@ -MF $@.d \
	    $(if $(wildcard $(<D)/Makefile)$(filter common/calibrate,$(<D)),-dc,-c) $< -o $@

-include $(call files_under,$(BUILD)/lint,*.d)
