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

# Everything but glibc is linked in. ecotone-mpi is left out, since it must match a cluster's own MPI.
define link_portably
	@echo "  link  $@"
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) -s -static-libgcc -Wl,-Bstatic -lgomp \
	    $(filter-out -fopenmp -lm -ldl -lrt,$(LIBS) $(GPU_LIBS)) -Wl,-Bdynamic -lm -ldl -lrt -lpthread -o $@
endef

$(BUILD)/portable/ecotone: $(BUILD)/src/cli/main.o $(OBJECTS) $(DIST_GPU_OBJECTS) $(BUILD)/cuda-settings
	$(link_portably)

SOURCE_NAME := ecotone-$(VERSION)
BINARY_NAME := $(SOURCE_NAME)-linux-$(shell uname -m)
LINKED_IN   := libncurses-dev libinih-dev libcsv-dev libxxhash-dev libzstd-dev librandom123-dev
TAR         := tar --owner=0 --group=0 --sort=name --exclude=__pycache__ -czf

dist: $(BUILD)/portable/ecotone ## pack the source, and a program that needs only glibc, into build/
	@$(TAR) $(BUILD)/$(SOURCE_NAME).tar.gz --transform 's,^,$(SOURCE_NAME)/,' \
	    Makefile README.md src gpu tui presets tests man .ci .clang-format .clang-tidy .ruff.toml .gitignore
	@rm -rf $(BUILD)/$(BINARY_NAME)
	@$(MAKE) -s install PROGRAMS=$< DESTDIR= PREFIX=$(BUILD)/$(BINARY_NAME) >/dev/null
	@for package in $(LINKED_IN); do [ ! -e /usr/share/doc/$$package/copyright ] || install -D -m 644 \
	    /usr/share/doc/$$package/copyright $(BUILD)/$(BINARY_NAME)/share/doc/ecotone/licences/$${package%-dev}; done
	@$(TAR) $(BUILD)/$(BINARY_NAME).tar.gz -C $(BUILD) $(BINARY_NAME)
	@ls $(BUILD)/$(SOURCE_NAME)*.tar.gz
