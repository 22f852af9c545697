# `make docs`: the lessons, the manual and the API as one site.

.PHONY: docs

DOXYGEN_THEME ?= /usr/share/doxygen-awesome-css

docs: has-doxygen has-python3 ## Build the site in build/docs/html
	@test -f $(DOXYGEN_THEME)/doxygen-awesome.css || { echo 'warpup: the theme is missing:' \
	    'apt install doxygen-awesome-css, or set DOXYGEN_THEME to its folder' >&2; exit 3; }
	@rm -rf $(BUILD)/docs/pages $(BUILD)/docs/html
	@python3 docs/site/stage_pages.py $(BUILD)/docs/pages
	@SITE_DIR=$(BUILD)/docs THEME_DIR=$(DOXYGEN_THEME) doxygen docs/Doxyfile
	@echo 'Open $(BUILD)/docs/html/index.html'
