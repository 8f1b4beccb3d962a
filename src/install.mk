# Installing and packing, included by the Makefile.
.PHONY: install uninstall dist

VERSION := $(shell sed -n 's/.*ECOTONE_VERSION "\(.*\)"/\1/p' src/base/version.h)
install_path  = '$(DESTDIR)$(PREFIX)'/$1
SHARED  := share/ecotone/presets
COMPLETIONS := share/bash-completion/completions

install: $(PROGRAMS) | $(BUILD)/ecotone.h ## install the programs, manual, presets, ecotone.h and bash completion under PREFIX
	@install -D -m 755 -t $(call install_path,bin) $^
	@install -D -m 644 -t $(call install_path,include) $|
	@for page in $(MAN_PAGES); do \
	    install -D -m 644 -t $(call install_path,share/man/man$${page##*.}) $$page || exit; done
	@install -D -m 644 -t $(call install_path,$(SHARED)) $(PRESETS) $(EXAMPLES)
	@for program in $(^F); do \
	    install -D -m 644 src/cli/completion.bash $(call install_path,$(COMPLETIONS)/$$program) || exit; done
	@echo 'installed $(^F) under $(DESTDIR)$(PREFIX)'

uninstall: ## remove them again
	@for page in $(notdir $(MAN_PAGES)); do rm -f $(call install_path,share/man/man$${page##*.}/$$page); done
	@for folder in bin $(COMPLETIONS); do \
	    rm -f $(call install_path,$$folder/ecotone) $(call install_path,$$folder/ecotone-mpi); done
	@for preset in $(notdir $(PRESETS) $(EXAMPLES)); do rm -f $(call install_path,$(SHARED)/$$preset); done
	@rm -f $(call install_path,include/ecotone.h)
	@rmdir $(call install_path,$(SHARED)) $(call install_path,share/ecotone) 2>/dev/null || true

# A portable program finds its libraries in lib/ecotone, and needs only glibc from the system. They
# are not linked in, since cgif is packaged only as a shared library. Unlike a RUNPATH, an RPATH also
# applies to the libraries' own dependencies. ecotone-mpi is left out: it must match a cluster's MPI.
define link_portably
	@echo "  link  $@"
	@mkdir -p $(@D)
	@$(CC) -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/$1' $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) -s -static-libgcc \
	    $(LIBS) $(subst -lstdc++,-l:libstdc++.a,$(GPU_LIBS)) -o $@
endef

$(BUILD)/portable/ecotone: $(BUILD)/src/cli/main.o $(OBJECTS) $(DIST_GPU_OBJECTS) $(BUILD)/cuda-settings
	$(call link_portably,../lib/ecotone)

SOURCE_NAME    := ecotone-$(VERSION)
BINARY_NAME    := $(SOURCE_NAME)-linux-$(shell uname -m)
SOURCE_TARBALL := $(BUILD)/$(SOURCE_NAME).tar.gz
BINARY_TARBALL := $(BUILD)/$(BINARY_NAME).tar.gz
BUNDLED        := libncurses-dev libcsv-dev libcgif-dev libpng-dev zlib1g libxxhash-dev libzstd-dev librandom123-dev libgomp1
TAR            := tar --owner=0 --group=0 --sort=name --exclude=__pycache__ -czf

$(BUILD)/toolchain/ready: src/toolchain.sh
	@rm -rf $(@D)
	src/toolchain.sh $(@D)

# Without micromamba there is no old glibc to build against, and the program needs this machine's.
DIST_TOOLCHAIN := $(or $(TOOLCHAIN),$(if $(shell command -v micromamba),$(BUILD)/toolchain))

dist: $(DIST_TOOLCHAIN:=/ready) ## pack the source, and a program that needs only glibc 2.28, into build/
	@$(TAR) $(SOURCE_TARBALL) --transform 's,^,$(SOURCE_NAME)/,' \
	    Makefile README.md src gpu tui presets tests man .ci .clang-format .clang-tidy .ruff.toml .gitignore
	@$(MAKE) BUILD=$(BUILD)/dist TOOLCHAIN=$(DIST_TOOLCHAIN) MPICC= $(BUILD)/dist/$(BINARY_NAME)
	@$(TAR) $(BINARY_TARBALL) -C $(BUILD)/dist $(BINARY_NAME)
	@$(if $(DIST_TOOLCHAIN),,echo "micromamba is missing, so the program needs this machine's glibc or a newer one")
	@ls $(SOURCE_TARBALL) $(BINARY_TARBALL)

# The three headers are for src/toolchain.sh, on a machine that has no packages of them.
.PHONY: $(BUILD)/$(BINARY_NAME)
$(BUILD)/$(BINARY_NAME): $(BUILD)/portable/ecotone
	@rm -rf $@
	@$(MAKE) -s install PROGRAMS=$< DESTDIR= PREFIX=$@ >/dev/null
	@src/bundle.sh $< $@/lib/ecotone
	@mkdir $@/include/ecotone
	@cp -RL $(addprefix $(or $(TOOLS),/usr)/include/,cgif.h csv.h Random123) $@/include/ecotone
	@for package in $(BUNDLED); do [ ! -e /usr/share/doc/$$package/copyright ] || install -D -m 644 \
	    /usr/share/doc/$$package/copyright $@/share/doc/ecotone/licences/$${package%-dev}; done
