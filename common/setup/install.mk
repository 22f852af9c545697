# `make install`, `make uninstall` and `make dist`. docs/setup.md describes them.

.PHONY: install uninstall dist

PREFIX ?= /usr/local
SOLUTIONS ?= yes
VERSION = $(shell bash -c 'source common/setup/lib.sh && course_version .')
ARCHIVE = $(BUILD)/warpup-$(VERSION)$(if $(source_options),-no-solutions).tar.gz

source_options = $(strip $(if $(filter no,$(SOLUTIONS)),--without-solutions, \
    $(if $(filter yes,$(SOLUTIONS)),,$(error SOLUTIONS is yes or no, not '$(SOLUTIONS)'))))

install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)
install dist: export WARPUP_COURSE := .
install dist: export WARPUP_PROGRAM := $(BUILD)/bin/warpup

install: all ## Install in PREFIX (default /usr/local); SOLUTIONS=no leaves the solutions out
	@common/setup/install.sh install $(BUILD) $(source_options)

uninstall: ## Remove the installation in PREFIX
	@common/setup/install.sh uninstall

dist: keep-starters $(if $(filter no,$(SOLUTIONS)),all) ## Pack the source, with untouched starters; SOLUTIONS=no leaves the solutions out
	@bash -c 'source common/setup/lib.sh && claim_build_folder $(BUILD)'
	@common/setup/source.sh $(source_options) $(ARCHIVE)
	@echo 'Wrote $(ARCHIVE)'
