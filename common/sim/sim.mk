# The simulator: a shared library that takes the place of libcudart.

# Its loops over 32 lanes run several times faster with AVX2. `make SIM_ARCH=` builds for any x86-64.
SIM_ARCH ?= $(shell grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo && echo -march=haswell -mtune=generic)

SIM_LIBRARY := $(BUILD)/lib/libwarpup-sim.so
SIM_SOURCES := $(filter-out %/sim_report.c,$(call files_under,common/sim,*.c)) \
               $(patsubst %,common/findings/%.c,kinds suppressions time_words) \
               $(patsubst %,common/base/%.c,alloc c_token escape files ini pool spelling text) common/cards/card.c
SIM_OBJECTS := $(SIM_SOURCES:%.c=$(BUILD)/obj/sim/%.o) $(BUILD)/obj/sim/stubs.o \
               $(BUILD)/obj/sim/error_names.o $(BUILD)/obj/sim/libraries.o

# A register is read as several types; and float arithmetic must be done exactly as written.
SIM_CFLAGS = $(CFLAGS) $(if $(filter -O2,$(OPTIMIZE)),-O3) $(SIM_ARCH) -fvisibility=hidden \
             -ftls-model=initial-exec -fno-strict-aliasing -ffp-contract=off -fno-math-errno \
             -fno-semantic-interposition $(CUDA_CFLAGS)

# What runs for each warp is slower if neighbouring fields are joined into vectors, or if a loop over
# lanes becomes a memcpy: that stores halves of vectors, for which a load of a whole one must wait.
$(foreach part,opcodes exec checks timing,$(BUILD)/obj/sim/common/sim/$(part)/%.o): \
    SIM_CFLAGS += -fno-tree-slp-vectorize -fno-tree-loop-distribute-patterns

# Elsewhere the flag only stops vectorisation: an opcode is one operation, behind a function pointer.
$(BUILD)/obj/sim/common/sim/opcodes/convert.o: SIM_CFLAGS += -frounding-math

$(BUILD)/obj/sim/common/cards/card.o $(call objects_of,common/cards/card.c): $(wildcard common/cards/*.ini)

PRODUCTS += $(SIM_LIBRARY)

$(BUILD)/obj/sim/%.o: %.c $(TOOLKIT) common/sim/sim.mk
	$(call step,cc) $(CC) $(SIM_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/sim/%.o: common/sim/runtime/%.sh $(TOOLKIT)
	$(call step,cc) $< '$(CUDA_LIB)' $(@:.o=) >$(@:.o=.c) && $(CC) $(CFLAGS) -c $(@:.o=.c) -o $@

$(BUILD)/obj/sim/libraries.o: common/sim/libraries/libraries.sh $(TOOLKIT)
	$(call step,cc) $< stubs '$(CUDA_LIB)' >$(@:.o=.S) && $(CC) -c $(@:.o=.S) -o $@

# The calls have the real libraries' versions, so that a program linked with those can load ours.
$(BUILD)/obj/sim/versions: common/sim/libraries/libraries.sh $(TOOLKIT)
	$(call step,write) $< versions '$(CUDA_LIB)' >$@ && \
	    echo 'libcudart.so.$(firstword $(subst ., ,$(NVCC_VERSION))) { cuda[A-Z]*; __cuda*; };' >>$@

# Its handlers of signals and of exit must outlive a dlclose.
$(SIM_LIBRARY): $(SIM_OBJECTS) $(BUILD)/obj/sim/versions
	$(call step,link) $(CC) -shared $(EXTRA_CFLAGS) -Wl,--version-script=$(BUILD)/obj/sim/versions,-z,nodelete $(SIM_OBJECTS) -lstdc++ $(LDLIBS) -ldl -pthread -o $@
