# What every make fragment builds on: the CUDA toolkit, the flags, and how C becomes objects.
# docs/contributing.md describes these conventions.

# A compile of Thrust takes 630 MB, so a machine with many cores does not get a job for each.
JOBS ?= $(shell n=$$(nproc 2>/dev/null || echo 2); echo $$((n < 8 ? n : 8)))
MAKEFLAGS += -j$(JOBS) --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: FORCE

ifeq ($(origin CC),default)
CC := gcc
endif
OPTIMIZE ?= -O2 -g
# A newer GCC or glibc brings new warnings, so only lint and CI make them errors.
CFLAGS := -std=c11 -D_GNU_SOURCE -Wall -Wextra -Icommon -fPIC $(OPTIMIZE) $(EXTRA_CFLAGS)
LDLIBS := -lm -ldl

# Fragments add to these.
PRODUCTS :=
TEST_PRODUCTS :=

# `$(call step,VERB)COMMAND` makes the target's folder and prints one line in place of the command.
step = $(if $(V),,@)mkdir -p $(@D) && $(if $(V),,printf '  %-6s %s\n' '$1' '$(@:$(BUILD)/%=%)' &&)
# `$(call objects_of,SOURCES)` names the objects of C files.
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
# `$(call files_under,FOLDERS,PATTERN)` lists files at any depth.
files_under = $(sort $(if $(wildcard $1),$(shell find $(wildcard $1) -type f -name '$2')))

ifneq ($(filter clean,$(MAKECMDGOALS)),)
ifneq ($(MAKECMDGOALS),clean)
$(error Run `make clean` by itself, then the other targets)
endif
endif

# .gitattributes prevents this, but not in a clone that is older than that file.
ifneq ($(shell grep -rlm1 --include='*.sh' "$$(printf '\r$$')" common),)
$(error The scripts have Windows line ends. Mend them, which changes nothing else, with: \
    git ls-files -z | xargs -0 grep -lIZ . | xargs -0 sed -i 's/\r$$//')
endif

# The script rewrites this file only when the toolkit changes: what uses CUDA depends on it.
TOOLKIT := $(BUILD)/toolkit.conf
# An archive without solutions records what they spend, and so has to run them.
GOALS_WITHOUT_TOOLKIT := clean help docs format uninstall $(if $(filter no,$(SOLUTIONS)),,dist)
ifneq ($(filter-out $(GOALS_WITHOUT_TOOLKIT),$(or $(MAKECMDGOALS),start)),)
ifneq ($(shell common/setup/toolkit.sh '$(BUILD)' '$(NVCC)' >&2 && echo ready),ready)
$(error Set-up did not finish)
endif
include $(TOOLKIT)
endif
CUDA_CFLAGS = -isystem '$(CUDA_INCLUDE)'

# Like NVCC, the simulator's choice of processor holds until it is made again.
SIM_CONF := $(BUILD)/simulator.conf
ifneq ($(wildcard $(SIM_CONF)),)
SIM_ARCH ?= $(shell sed -n 's/^SIM_ARCH=//p' $(SIM_CONF))
endif

$(BUILD)/obj/%.o: %.c $(TOOLKIT)
	$(call step,cc) $(CC) $(CFLAGS) $(CUDA_CFLAGS) -MMD -MP -c $< -o $@

-include $(call files_under,$(BUILD)/obj,*.d)

# Depend on has-TOOL for a program that only contributors need, and that set-up does not fetch.
has-%: FORCE
	@command -v $* >/dev/null || { echo 'warpup: $* is missing: apt install $*' >&2; exit 3; }
