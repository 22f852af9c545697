# Type `make` to begin.

.PHONY: start check setup

# Shows the first unfinished exercise.
start: setup
	@build/bin/warpup status || test $$? -eq 1

# Checks every exercise.
check: setup
	@build/bin/warpup check

setup:
	@bash tools/get-warpup.sh
