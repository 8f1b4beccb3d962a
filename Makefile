# `make help` lists the targets. These may be set on the command line:
BUILD   ?= build
PREFIX  ?= /usr/local
CFLAGS  ?= -O3 -g
# Empty builds without CUDA.
NVCC    ?= $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))
# Empty builds without ecotone-mpi.
MPICC   ?= $(shell command -v mpicc)
# Empty builds without ccache.
CCACHE  ?= $(shell command -v ccache)
# 1 makes warnings errors.
STRICT  ?=
# A pattern of SUITE/NAME, to run only some tests.
ONLY    ?=
# A folder that src/toolchain.sh has made, to build with its compilers and libraries.
TOOLCHAIN ?=

ifeq ($(origin CC),default)
CC := gcc
endif
PKG_CONFIG ?= pkg-config
ifneq ($(TOOLCHAIN),)
TOOLS        := $(abspath $(wildcard $(TOOLCHAIN)))
$(if $(wildcard $(TOOLS)/ready),,$(error $(TOOLCHAIN) is not a toolchain: make one with src/toolchain.sh))
CC           := $(wildcard $(TOOLS)/bin/*-conda-linux-gnu-gcc)
HOST_CXX     := $(wildcard $(TOOLS)/bin/*-conda-linux-gnu-g++)
# The wrapper of this program would follow PREFIX or CONDA_PREFIX to other libraries.
PKG_CONFIG   := $(TOOLS)/bin/pkg-config.bin
HEADER_PATHS := -isystem $(TOOLS)/include
override LDFLAGS += -L$(TOOLS)/lib -Wl,-rpath,$(TOOLS)/lib
endif
ifeq ($(filter -j%,$(MAKEFLAGS))$(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:

# In `make setup run`, the packages must be installed before make looks for any of them, so the
# other goals are left to a second make.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
AFTER_SETUP := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup $(AFTER_SETUP)
setup:
	@sh src/packages.sh install build plots $(if $(filter-out all run install uninstall dist,$(AFTER_SETUP)),test lint) \
	    $(if $(AFTER_SETUP),,test lint) $(if $(filter slow-checks fuzz,$(AFTER_SETUP)),fuzz) \
	    $(if $(filter slow-checks check-cpus,$(AFTER_SETUP)),processors) \
	    $(if $(filter slow-checks test-slurm,$(AFTER_SETUP)),slurm) $(if $(filter slow-checks test-hosts,$(AFTER_SETUP)),hosts)
	$(if $(AFTER_SETUP),@$(MAKE) $(AFTER_SETUP))
$(AFTER_SETUP): setup
	@:
else

.PHONY: all help run man lint format clean need-build need-test need-lint
PROGRAMS := $(BUILD)/ecotone $(if $(MPICC),$(BUILD)/ecotone-mpi)
all: $(PROGRAMS) ## build build/ecotone, with CUDA if nvcc is found, and ecotone-mpi if mpicc is

help: ## show this list
	@printf '  make %-12s %s\n' setup 'name the packages that are missing, and on Debian or Ubuntu install them'
	@sed -n 's/^\([a-z-]*\):.*## /\1 /p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
	    while read -r target text; do printf '  make %-12s %s\n' "$$target" "$$text"; done
	@echo "One test: make test ONLY='spatial/*'. Other settings are at the top of the Makefile."

run: $(BUILD)/ecotone ## build, and open the menu
	@$< $(ARGS)

# No fused multiply-add, so results are the same everywhere. errno and traps would stop vectorising.
EXACT    := -ffp-contract=off -fno-math-errno -fno-trapping-math
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -Wformat=2 -Wvla \
            -Wno-missing-field-initializers $(if $(STRICT),-Werror)
# libcsv and Random123 have no pkg-config file. -isystem exempts headers from our warnings.
PACKAGES := ncursesw libxxhash libzstd cgif libpng
INCLUDES := -Isrc -I. $(HEADER_PATHS) \
            $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $(PACKAGES) 2>/dev/null))
C_OPTIONS := -std=gnu11 -D_GNU_SOURCE -DNCURSES_WIDECHAR $(INCLUDES) -fopenmp $(EXACT) $(WARNINGS) \
             -Wstrict-prototypes -Wmissing-prototypes
LIBS     := -fopenmp $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) -lcsv -ldl -lm

C_SOURCES := $(wildcard src/*/*.c src/sweep/*/*.c src/worlds/*/*.c src/worlds/*/*/*.c tui/*.c tui/*/*.c)
ifeq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
C_SOURCES := $(filter-out %avx2.c %avx512.c %vbmi2.c,$(C_SOURCES))
endif
CUDA_SOURCES := $(wildcard gpu/*.cu)
PRESETS := $(sort $(wildcard presets/*.ini))
EXAMPLES := $(sort $(wildcard presets/*.c))
RUNTIME := $(addprefix src/,$(shell sed -n 's/^.include "\(.*\)"/\1/p' src/language/runtime/ecotone.h))

# Everything but main and a GPU back end.
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out %/main.c src/mpi/%,$(C_SOURCES))) $(BUILD)/embedded.o
NO_GPU  := $(BUILD)/gpu/absent.o

ifeq ($(NVCC),)
GPU_OBJECTS      := $(NO_GPU)
DIST_GPU_OBJECTS := $(NO_GPU)
else
include gpu/cuda.mk
endif

need-build need-test need-lint: need-%:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' HEADER_PATHS='$(HEADER_PATHS)' sh src/packages.sh check $*

# Each of these files is rewritten only when its text differs, which rebuilds what depends on it.
$(BUILD)/settings:      TEXT := $(CC) $(C_OPTIONS) $(CFLAGS) $(LDFLAGS) $(MPICC)
$(BUILD)/cuda-settings: TEXT := $(NVCC) $(NVCC_OPTIONS) $(CUDA_ARCHS)
$(BUILD)/preset-list:   TEXT := $(PRESETS) $(EXAMPLES)
$(BUILD)/settings $(BUILD)/cuda-settings $(BUILD)/preset-list: need-build
	@mkdir -p $(@D)
	@echo '$(TEXT)' | cmp -s - $@ || echo '$(TEXT)' >$@

$(BUILD)/ecotone: $(BUILD)/src/cli/main.o $(OBJECTS) $(GPU_OBJECTS) $(BUILD)/cuda-settings
	@echo "  link  $@ ($(if $(NVCC),with CUDA for $(CUDA_ARCHS),without CUDA))"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBS) $(GPU_LIBS) -o $@

MPI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/mpi/*.c))
$(BUILD)/ecotone-mpi: $(MPI_OBJECTS) $(OBJECTS) $(GPU_OBJECTS) $(BUILD)/cuda-settings
	@echo "  link  $@"
	@$(MPICC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBS) $(GPU_LIBS) -o $@

# Every MPI's compiler wrapper supports -show.
MPI_INCLUDES = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(MPICC) -show)))
$(BUILD)/src/mpi/%.o tidy/src/mpi/%.c: C_OPTIONS += $(MPI_INCLUDES)

# Unroll-and-jam of an outer loop would stop gcc from vectorising the inner one.
$(BUILD)/src/worlds/boids/simd/%.o: \
    C_OPTIONS += $(if $(findstring clang,$(CC)),,-fno-loop-unroll-and-jam)

$(BUILD)/%.o: %.c $(BUILD)/settings
	@echo "  cc    $<"
	@mkdir -p $(@D)
	@$(CCACHE) $(CC) $(C_OPTIONS) $(CFLAGS) -MMD -MP -c $< -o $@

# The header that worlds include is the runtime's files, joined.
$(BUILD)/ecotone.h: src/language/runtime/ecotone.h $(RUNTIME)
	@mkdir -p $(@D)
	@sed '/^#include "/d; /^#pragma once/d' $^ | cat -s >$@

as_string = sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $1
as_rows   = for file in $1; do name=$${file\#\#*/}; echo "{\"$${name%.*}\","; $(call as_string,$$file); echo '},'; done

$(BUILD)/embedded.o: $(PRESETS) $(EXAMPLES) $(BUILD)/ecotone.h $(BUILD)/preset-list $(BUILD)/settings \
                     src/config/catalogue.h src/language/embedded.h
	@echo "  cc    presets, examples and ecotone.h"
	@{ echo '#include "config/catalogue.h"'; echo '#include "language/embedded.h"'; \
	   echo 'const BuiltIn built_ins[] = {'; $(call as_rows,$(PRESETS)); echo '{0}};'; \
	   echo 'const Example embedded_examples[] = {'; $(call as_rows,$(EXAMPLES)); echo '{0}};'; \
	   echo 'const char embedded_runtime[] ='; $(call as_string,$(BUILD)/ecotone.h); echo ';'; \
	 } | $(CC) $(C_OPTIONS) $(CFLAGS) -x c -c - -o $@

MAN_PAGES := man/ecotone.1 man/ecotone.5 man/ecotone-worlds.7 man/ecotone-rules.7 man/ecotone-experiments.7

$(BUILD)/man-tables: $(BUILD)/man/tables.o $(OBJECTS) $(NO_GPU)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

man: $(BUILD)/man-tables ## rewrite the tables in man/ from the program's own
	@for page in $(MAN_PAGES); do $< <$$page >$(BUILD)/page && cp $(BUILD)/page $$page || exit; done

include src/install.mk
include tests/tests.mk

# tests/worlds is in the language of one-file worlds, which is not plain C.
CODE := $(filter-out tests/worlds/%,$(shell find src gpu tui tests man -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' -o -name '*.cpp'))

format: need-lint ## rewrite the code in the project's style
	@clang-format -i $(CODE)

lint: $(addprefix tidy/,$(filter %.c %.cu %.cpp,$(CODE))) ## check with clang-format, clang-tidy and mandoc
	@clang-format --dry-run --Werror $(CODE)
	mandoc -Tlint -Wwarning $(MAN_PAGES)
	sh tests/includes.sh

tidy/%.c: need-lint need-test
	@echo "  tidy  $*.c"
	@clang-tidy --quiet $*.c -- $(C_OPTIONS) $(TEST_DEFINES) 2>/dev/null

tidy/%: need-lint need-test
	@echo "  tidy  $*"
	@clang-tidy --quiet $* -- -x c++ $(STANDIN_OPTIONS) 2>/dev/null

clean: ## remove everything that was built
	rm -rf $(BUILD)

-include $(shell find $(addprefix $(BUILD)/,src gpu tui tests man hosted portable) -name '*.d' 2>/dev/null)
endif
