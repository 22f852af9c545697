# `warpup export`. The folders beside this file hold what goes into each platform's bundle.

$(WARPUP): $(call objects_of,$(wildcard common/export/*.c))
