# Grading a class, and the warden that confines each student's code.

WARDEN := $(BUILD)/lib/warpup-warden
PRODUCTS += $(WARDEN)

$(WARDEN): $(call objects_of,$(wildcard common/warden/*.c)) $(call base_objects,alloc pool text)
	$(call step,link) $(CC) $(CFLAGS) $^ -o $@

# warpup asks these what the kernel offers.
WARDEN_SHARED_OBJECTS := $(call objects_of,common/warden/filter.c common/warden/landlock.c)
CHECK_OBJECTS += $(WARDEN_SHARED_OBJECTS)
GRADE_OBJECTS := $(call objects_of,$(wildcard common/grade/*.c))

$(WARPUP): $(GRADE_OBJECTS) $(WARDEN_SHARED_OBJECTS) | $(WARDEN)
