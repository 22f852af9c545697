# The warpup command, and the libraries that it links with lessons' judges, demos and drivers.

base_objects = $(call objects_of,$(1:%=common/base/%.c))
kit_objects = $(call objects_of,$(1:%=common/kit/%.c))

RECORDS_OBJECTS := $(call kit_objects,records) $(call base_objects,alloc files pool text)
TRIAL_OBJECTS := $(call kit_objects,blame trial) $(RECORDS_OBJECTS)
COMPARE_OBJECTS := $(call kit_objects,compare inputs pattern words)
# All of the command but its options: the linker takes from an archive what a program needs.
CORE_FOLDERS := base cards findings machine course run compile comparison judge report trace workspace grade grade/intake export bench
CORE_LIBRARY := $(BUILD)/obj/libcore.a
KIT_LIBRARIES := $(foreach name,judge present driver,$(BUILD)/lib/libwarpup-$(name).a)

PRODUCTS += $(WARPUP) keep-starters

.PHONY: keep-starters
keep-starters:
	@common/setup/starters.sh

$(WARPUP): $(call objects_of,$(wildcard common/cli/*.c)) $(CORE_LIBRARY) \
    | $(KIT_LIBRARIES) $(BUILD)/course.conf $(SIM_CONF)
	$(call step,link) $(CC) $(CFLAGS) $^ $(LDLIBS) -o $@

$(CORE_LIBRARY): $(call objects_of,$(wildcard $(CORE_FOLDERS:%=common/%/*.c)) common/kit/records.c common/kit/words.c \
    common/demo/svg.c common/sim/report/counters.c common/sim/report/sim_report.c \
    common/warden/filter.c common/warden/landlock.c)
$(BUILD)/lib/libwarpup-judge.a: $(call kit_objects,judge_main declared) $(COMPARE_OBJECTS) $(TRIAL_OBJECTS)
$(BUILD)/lib/libwarpup-present.a: $(call kit_objects,demo_main falling) $(TRIAL_OBJECTS) \
    $(call base_objects,escape json)
$(BUILD)/lib/libwarpup-driver.a: $(call kit_objects,driver_main) $(RECORDS_OBJECTS)
# The driver's lines must not pass for a student's once the course has moved: see judge/evidence.c.
$(call kit_objects,driver_main): CFLAGS += "-fdebug-prefix-map=$$PWD=."
$(call kit_objects,driver_main): common/cli/cli.mk
$(CORE_LIBRARY) $(KIT_LIBRARIES):
	$(call step,ar) rm -f $@ && $(AR) rcs $@ $^

# A mistake in a manifest is for warpup's own commands to report, and must not stop the build.
ifeq ($(BUILD),build)
PRODUCTS += build/compile_commands.json
build/compile_commands.json: $(WARPUP) $(TOOLKIT)
	@$(WARPUP) editor >/dev/null 2>&1 && touch $@ || true
endif

# Tells warpup where the course is. The path is relative, so that the checkout can move.
$(BUILD)/course.conf: FORCE
	@conf="$$(printf 'FORMAT_VERSION=1\nCOURSE=%s' "$$(realpath --relative-to=$(BUILD) .)")"; \
	    [ "$$conf" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$conf" >$@

# Tells warpup what the simulator needs of a processor, and rebuilds it when SIM_ARCH changes.
$(SIM_OBJECTS): $(SIM_CONF)
$(SIM_CONF): FORCE
	@common/setup/processor.sh $@ '$(CC)' '$(SIM_ARCH)'
