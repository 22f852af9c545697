# The parts of the simulator that need no runtime round them.
SIM_PART_OBJECTS := $(filter $(foreach part,ptx opcodes decode,$(BUILD)/obj/sim/common/sim/$(part)/%) \
    %/base/alloc.o %/base/pool.o %/base/text.o %/report/settings.o %/source/place.o %/source/names.o %/memory/region.o \
    %/cards/card.o %/base/files.o %/base/ini.o %/base/spelling.o %/checks/footprint.o %/exec/observer.o,$(SIM_OBJECTS))

$(eval $(call unit_tests,tests/sim,$(SIM_PART_OBJECTS)))
$(BUILD)/tests/sim/%: LDLIBS += -lstdc++
