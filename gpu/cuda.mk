# Builds gpu/*.cu with nvcc: machine code for every architecture that this toolkit knows, all from
# the PTX of the oldest, which is kept for cards newer still. CUDA_ARCHS="sm_90" builds just one.
CUDA_ARCHS ?= $(shell $(NVCC) --list-gpu-code | sort -V)
CUDA_ARCHS := $(CUDA_ARCHS)
OLDEST_PTX := $(patsubst sm_%,compute_%,$(firstword $(CUDA_ARCHS)))

# Without all-warnings, a call to a helper that lacks __device__ compiles to nothing.
NVCC_OPTIONS := -std=c++17 -O3 $(INCLUDES) --fmad=false -Werror all-warnings \
                -Wno-deprecated-gpu-targets -Xcompiler -ffp-contract=off \
                $(if $(STRICT),-Xptxas -warn-spills -Xptxas -Werror)
NVCC_TARGETS := -arch=$(OLDEST_PTX) $(addprefix -code=,$(CUDA_ARCHS) $(OLDEST_PTX))

# nvcc knows where its own libraries are, wherever it was installed.
CUDA_LIB_PATHS := $(shell $(NVCC) --dryrun -x cu /dev/null 2>&1 | sed -n 's/^.. LIBRARIES=//p')
GPU_LIBS    := $(CUDA_LIB_PATHS) -lcudart_static -lstdc++ -ldl -lrt
GPU_OBJECTS := $(CUDA_SOURCES:%.cu=$(BUILD)/%.o)

$(BUILD)/%.o: %.cu $(BUILD)/settings
	@echo "  nvcc  $<"
	@mkdir -p $(@D)
	@$(NVCC) $(NVCC_OPTIONS) $(NVCC_TARGETS) -MMD -MP -c $< -o $@

$(BUILD)/%.ptx: %.cu $(BUILD)/settings
	@mkdir -p $(@D)
	@$(NVCC) $(NVCC_OPTIONS) -arch=$(OLDEST_PTX) -MMD -MP -MF $@.d -ptx $< -o $@

# Anything approximate, fused, flushed or atomic, and any arithmetic that ptxas is left free to fuse.
INEXACT := \.(approx|full|ftz)\b|\b(fma|mad|atom|red)\.[a-z0-9.]*f(16|32|64)|\b(add|sub|mul)\.f(32|64)

.PHONY: check-ptx
check-ptx: $(CUDA_SOURCES:%.cu=$(BUILD)/%.ptx) ## fail if a kernel has a float instruction that is not exact
	@grep -nE '$(INEXACT)' $^; [ $$? = 1 ]
	@echo "the PTX of $(words $^) files is exact"
