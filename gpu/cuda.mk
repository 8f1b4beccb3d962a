# Builds gpu/*.cu with nvcc. CUDA_ARCHS lists the architectures that get machine code: by default
# those of this machine's cards, or else the A100's and the H100's. The program also keeps PTX for
# the toolkit's oldest architecture, which the driver compiles for any other card on first use.
ALL_ARCHS  := $(shell $(NVCC) --list-gpu-code | sort -V)
CARD_ARCHS := $(filter $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | \
                               sed -n 's/^\([0-9]*\)\.\([0-9]\)$$/sm_\1\2/p'),$(ALL_ARCHS))
CUDA_ARCHS ?= $(or $(CARD_ARCHS),$(filter sm_80 sm_90,$(ALL_ARCHS)))
OLDEST_PTX := $(patsubst sm_%,compute_%,$(firstword $(ALL_ARCHS)))

# Without all-warnings, a call to a helper that lacks __device__ compiles to nothing.
NVCC_OPTIONS := -std=c++17 -O3 $(INCLUDES) --fmad=false -Werror all-warnings \
                -Wno-deprecated-gpu-targets -Xcompiler -ffp-contract=off $(addprefix -ccbin=,$(HOST_CXX)) \
                $(if $(STRICT),-Xptxas=-warn-spills -Xptxas=-Werror)
targets_for   = -arch=$(OLDEST_PTX) $(addprefix -code=,$1 $(OLDEST_PTX))

# nvcc knows where its own libraries are, wherever it was installed.
CUDA_LIB_PATHS := $(shell $(NVCC) --dryrun -x cu /dev/null 2>&1 | sed -n 's/^.. LIBRARIES=//p')
GPU_LIBS    := $(CUDA_LIB_PATHS) -lcudart_static -lstdc++ -ldl -lrt
GPU_OBJECTS := $(CUDA_SOURCES:%.cu=$(BUILD)/%.o)

$(BUILD)/%.o: %.cu $(BUILD)/cuda-settings
	@echo "  nvcc  $<"
	@mkdir -p $(@D)
	@$(CCACHE) $(NVCC) $(NVCC_OPTIONS) $(call targets_for,$(CUDA_ARCHS)) -MMD -MP -c $< -o $@

# `make dist` has machine code for every architecture.
DIST_ARCHS ?= $(ALL_ARCHS)
DIST_GPU_OBJECTS := $(CUDA_SOURCES:%.cu=$(BUILD)/portable/%.o)

$(BUILD)/portable/%.o: %.cu $(BUILD)/cuda-settings
	@echo "  nvcc  $< (portable)"
	@mkdir -p $(@D)
	@$(CCACHE) $(NVCC) $(NVCC_OPTIONS) $(call targets_for,$(DIST_ARCHS)) -MMD -MP -c $< -o $@

$(BUILD)/%.ptx: %.cu $(BUILD)/cuda-settings
	@mkdir -p $(@D)
	@$(NVCC) $(NVCC_OPTIONS) -arch=$(OLDEST_PTX) -MMD -MP -MF $@.d -ptx $< -o $@

# Float instructions that are approximate, fused, flush-to-zero or atomic, or that ptxas may fuse.
INEXACT := \.(approx|full|ftz)\b|\b(fma|mad|atom|red)\.[a-z0-9.]*f(16|32|64)|\b(add|sub|mul)\.f(32|64)

# One-file worlds are compiled by the command that the program itself runs, with a wrapper that keeps the PTX.
ONE_FILE_PTX := $(patsubst %.c,$(BUILD)/%.ptx,$(EXAMPLES) $(wildcard tests/worlds/*.c))

$(BUILD)/build-for-cuda: $(BUILD)/tests/builds/build_for_cuda.o $(OBJECTS) $(NO_GPU)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(ONE_FILE_PTX): $(BUILD)/%.ptx: %.c $(BUILD)/build-for-cuda
	@echo "  nvcc  $<"
	@rm -rf $@.files && mkdir -p $@.files
	@XDG_CACHE_HOME=$(abspath $@.files) XDG_STATE_HOME=$(abspath $@.files) \
	    NVCC='$(NVCC) --keep --keep-dir $@.files' $(BUILD)/build-for-cuda $<
	@mv $@.files/*.ptx $@ && rm -r $@.files

.PHONY: check-ptx
check-ptx: $(CUDA_SOURCES:%.cu=$(BUILD)/%.ptx) $(ONE_FILE_PTX) ## fail if a kernel has a float instruction that is not exact
	@grep -nE '$(INEXACT)' $^; [ $$? = 1 ]
	@echo "the PTX of $(words $^) files is exact"
