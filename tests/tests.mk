# The tests, included by the Makefile.
.PHONY: test test-cpu test-cuda test-readers lint-python standin gpu-kit gpu-check sanitize races fuzz check-nvcc check-cpus check-glibc check-dist test-slurm test-hosts slow-checks bench claims vision

TEST_DEFINES := -DBUILD_FOLDER='"$(abspath $(BUILD))"' -DSOURCE_TREE='"$(CURDIR)"'
TEST_OPTIONS := $(if $(ONLY),--filter '$(ONLY)') $(TEST_FLAGS)
objects_of    = $(patsubst %,$(BUILD)/%.o,$(basename $(wildcard $1)))
SUPPORT      := $(call objects_of,tests/support/*.c)
CPU_TESTS    := $(call objects_of,tests/unit/*.c tests/screen/*.c)
CUDA_TESTS   := $(call objects_of,tests/cuda/*.c)
STANDIN      := $(call objects_of,tests/cuda/standin/*.cpp)

$(SUPPORT) $(CPU_TESTS) $(CUDA_TESTS): C_OPTIONS += $(TEST_DEFINES)
$(SUPPORT) $(CPU_TESTS) $(CUDA_TESTS): | need-test

$(BUILD)/test-cpu: $(CPU_TESTS) $(SUPPORT) $(OBJECTS) $(NO_GPU)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lcriterion -lvterm -lutil -o $@

# g++ compiles the kernels against tests/cuda/standin/, which also supplies the sanitizer's hooks.
STANDIN_OPTIONS := -std=c++17 -O1 -g -Itests/cuda/standin $(INCLUDES) $(EXACT) $(WARNINGS) \
                   -Wno-unknown-pragmas -U_FORTIFY_SOURCE
TSAN_HOOKS  := -fsanitize=thread --param=tsan-instrument-func-entry-exit=0
HOSTED_KERNELS  := $(patsubst %.cu,$(BUILD)/hosted/%.o,$(CUDA_SOURCES))
PLANTED_KERNELS := $(BUILD)/hosted/tests/cuda/planted.o

$(BUILD)/hosted/%.o: %.cu $(BUILD)/settings
	@echo "  c++   $<"
	@mkdir -p $(@D)
	@$(CCACHE) $(CXX) -x c++ $(STANDIN_OPTIONS) $(TSAN_HOOKS) -MMD -MP -c $< -o $@

$(BUILD)/%.o: %.cpp $(BUILD)/settings
	@echo "  c++   $<"
	@mkdir -p $(@D)
	@$(CCACHE) $(CXX) $(STANDIN_OPTIONS) -O2 -MMD -MP -c $< -o $@

# -rdynamic lets the kernels of a one-file world, which are in a library, reach the stand-in.
$(BUILD)/test-cuda: $(CUDA_TESTS) $(STANDIN) $(HOSTED_KERNELS) $(PLANTED_KERNELS) $(SUPPORT) $(OBJECTS)
	@$(CXX) $(LDFLAGS) -rdynamic $^ $(LIBS) -lcriterion -o $@

$(BUILD)/standin/ecotone: $(BUILD)/src/cli/main.o $(BUILD)/tests/cuda/standin/program.o $(STANDIN) $(HOSTED_KERNELS) $(OBJECTS)
	@mkdir -p $(@D)
	@$(CXX) $(LDFLAGS) -rdynamic $^ $(LIBS) -o $@

$(BUILD)/tests/cuda/standin/program.o: C_OPTIONS += $(TEST_DEFINES)

standin: $(BUILD)/standin/ecotone ## build build/standin/ecotone, whose GPU is the host stand-in

test: $(BUILD)/test-cpu $(BUILD)/test-cuda $(BUILD)/standin/ecotone $(PROGRAMS) $(BUILD)/man-tables ## run all the tests
	@$(MAKE) test-cpu
	@$(MAKE) test-cuda

test-cpu: $(BUILD)/test-cpu $(PROGRAMS) $(BUILD)/man-tables ## run those of the CPU, the commands and the screen
	$< $(TEST_OPTIONS)

test-cuda: $(BUILD)/test-cuda $(BUILD)/standin/ecotone $(BUILD)/ecotone ## run the CUDA kernels on the host, against the CPU
	$< $(TEST_OPTIONS)

# Without abort_on_error and no-recover, a report would not fail its test. MPI loads hwloc's plugins,
# which leak, so it is given none. Reports need only -g1, and full -g doubles the build time.
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize: ## build in build/sanitize with ASan and UBSan, and run test-cpu there
	ASAN_OPTIONS=abort_on_error=1 HWLOC_PLUGINS_PATH=/dev/null \
	    $(MAKE) BUILD=$(BUILD)/sanitize NVCC= CFLAGS='-O2 -g1 $(SANITIZERS)' test-cpu

# TSan cannot see libgomp's own synchronisation, so each simulation uses one thread. TSan also needs
# address randomisation turned off. Reports go to a file, since the screen would hide them.
races: $(BUILD)/test-cpu ## run the screen's and the sweep's threads under TSan
	$(MAKE) BUILD=$(BUILD)/races NVCC= MPICC= CFLAGS='-O1 -g1 -fsanitize=thread'
	@rm -f $(BUILD)/races/report.*
	PROGRAM_FOLDER=$(abspath $(BUILD))/races OMP_NUM_THREADS=1 TSAN_OPTIONS=log_path=$(abspath $(BUILD))/races/report \
	    setarch -R $< --filter '@(tools/*|job/*|sweep/*two_threads)' $(TEST_FLAGS)
	@! cat $(BUILD)/races/report.* 2>/dev/null

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/checkpoint_fuzz.o $(OBJECTS) $(NO_GPU)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@

# The corpus is the stored checkpoints, both as whole files and as their decompressed content.
FUZZ_RUNS ?= 40000
fuzz: ## fuzz the checkpoint loader with libFuzzer, from a fixed seed, for FUZZ_RUNS inputs
	@sh src/packages.sh check fuzz
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang NVCC= STRICT= CFLAGS='-O1 -g1 $(SANITIZERS) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	@rm -rf $(BUILD)/fuzz/corpus && mkdir $(BUILD)/fuzz/corpus
	@n=0; for file in tests/formats/*/*/checkpoints/*; do n=$$((n + 1)); \
	    cp $$file $(BUILD)/fuzz/corpus/whole-$$n; \
	    tail -c +25 $$file | head -c -8 | zstd -dq >$(BUILD)/fuzz/corpus/content-$$n || exit; done
	cd $(BUILD)/fuzz && ./fuzzer -seed=1 -runs=$(FUZZ_RUNS) -timeout=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 corpus

check-nvcc: ## check that inexact kernels are refused, and that CUDA 12 builds the kernels
	+tests/builds/nvcc.sh

check-cpus: $(BUILD)/ecotone ## compare the results under emulation, without AVX2 and on Arm
	@sh src/packages.sh check processors
	+tests/builds/processors.sh

check-glibc: $(BUILD)/ecotone dist ## run the binary tarball on glibc 2.28; needs micromamba
	tests/builds/old_glibc.sh $(BINARY_TARBALL) $(DIST_TOOLCHAIN) $<

check-dist: check-glibc ## also install from git, from each tarball and without root, and run a world from each
	+tests/builds/install.sh
	tests/builds/rootless.sh $(SOURCE_TARBALL) $(BINARY_TARBALL) $(BUILD)/ecotone

test-slurm: $(PROGRAMS) ## run sweeps under a private Slurm
	@sh src/packages.sh check slurm
	tests/cluster/slurm.sh $(BUILD)

# Open MPI comes from conda-forge, since Debian's package would replace MPICH as the default.
OPEN_MPI := $(abspath $(BUILD))/open-mpi
$(OPEN_MPI)/bin/mpicc:
	micromamba create --yes --quiet --prefix $(OPEN_MPI) --override-channels --channel conda-forge openmpi=5

$(OPEN_MPI)/ecotone-mpi: $(wildcard src/mpi/*.c) $(OBJECTS) $(NO_GPU) | $(OPEN_MPI)/bin/mpicc
	@OMPI_CC=$(CC) $(OPEN_MPI)/bin/mpicc $(C_OPTIONS) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

test-hosts: $(PROGRAMS) $(OPEN_MPI)/ecotone-mpi ## run MPICH and Open MPI across two network namespaces; needs root and micromamba
	@sh src/packages.sh check hosts
	tests/cluster/hosts.sh mpich mpiexec $(BUILD)/ecotone-mpi $(BUILD)/ecotone
	tests/cluster/hosts.sh openmpi $(OPEN_MPI)/bin/mpiexec $(OPEN_MPI)/ecotone-mpi $(BUILD)/ecotone

slow-checks: ## run the checks that are too slow for CI, with warnings as errors
	@for check in sanitize races fuzz check-nvcc check-cpus check-dist test-slurm test-hosts; do \
	    printf '\n== make %s\n' $$check; $(MAKE) STRICT=1 $$check || exit; done

GPU_KIT := $(BUILD)/gpu-kit
$(GPU_KIT)/ecotone: $(BUILD)/src/cli/main.o $(OBJECTS) $(GPU_OBJECTS) $(BUILD)/cuda-settings
	@rm -rf $(GPU_KIT)/lib
	$(call link_portably,lib)
	@src/bundle.sh $@ $(GPU_KIT)/lib

gpu-kit: $(GPU_KIT)/ecotone ## put gpu-check's files in build/gpu-kit, to be carried to a bare server
	@cp tests/gpu/check.sh tests/gpu/cupy_flock.py $(GPU_KIT)

# A server that cannot build the program uses the kit that was carried there.
gpu-check: ## on a card: verify, compute-sanitizer and the GPU's figures
	@if sh src/packages.sh check build 2>/dev/null || [ ! -e $(GPU_KIT)/check.sh ]; then $(MAKE) gpu-kit; fi
	@$(GPU_KIT)/check.sh

# The folder is named by the commit's hash, since a branch can move.
EARLIER := $(if $(AGAINST),$(BUILD)/commit-$(shell git rev-parse --short '$(AGAINST)'))
$(BUILD)/commit-%/build/ecotone:
	@mkdir -p $(BUILD)/commit-$* && git archive $* | tar -x -C $(BUILD)/commit-$*
	$(MAKE) -C $(BUILD)/commit-$* BUILD=build NVCC= MPICC= STRICT= CFLAGS='$(CFLAGS)'

bench: $(BUILD)/ecotone $(EARLIER:=/build/ecotone) ## time it against its peers, or with AGAINST=COMMIT against that; see tests/bench/README.md
ifneq ($(AGAINST),)
	python3 tests/bench/against.py $^
else
	python3 tests/bench/compare.py $<
	python3 tests/bench/evolving.py $<
	python3 tests/bench/one_file.py $<
	python3 tests/bench/ancestry.py $<
	python3 tests/bench/scaling.py $<
	python3 tests/bench/screen.py $<
endif

PYTHON_TOOLS := $(BUILD)/python/bin
$(BUILD)/python/ready: tests/requirements.txt
	@sh src/packages.sh check ci
	python3 -m venv $(@D)
	$(PYTHON_TOOLS)/pip install --quiet --no-compile -r $<
	@touch $@

test-readers: $(BUILD)/ecotone $(BUILD)/python/ready ## check the phylogenies and the statistics with other programs, which are installed in build/python
	$(PYTHON_TOOLS)/python tests/readers/phylogeny.py $<
	$(PYTHON_TOOLS)/python tests/readers/experiments.py $<

lint-python: $(BUILD)/python/ready ## check the Python scripts with ruff and mypy
	$(PYTHON_TOOLS)/ruff check .
	$(PYTHON_TOOLS)/mypy --strict --ignore-missing-imports --allow-untyped-decorators \
	    --allow-untyped-calls --cache-dir $(BUILD)/mypy tests/bench tests/claims tests/gpu

SEED ?= 2001
claims: $(BUILD)/ecotone ## test the published claims again, from SEED; needs python3
	python3 tests/claims/claims.py $< $(SEED)

vision: $(BUILD)/ecotone ## repeat the experiments on predator vision in build/vision; slow, but it resumes
	tests/claims/vision.sh $< $(BUILD)/vision
