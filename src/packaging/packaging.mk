# Installation, the source tarball and the Debian package.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/qiguan
BASHDIR ?= $(PREFIX)/share/bash-completion/completions
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions
UNITDIR ?= $(PREFIX)/lib/systemd/system

version := $(shell sed -n 's/.*program_version = "\(.*\)".*/\1/p' src/core/base/version.h)
documents := README.md CHANGELOG.md $(wildcard docs/*.md docs/dev/*.md docs/images/*.png)

# The program lists its own flags and commands for the scripts.
completions := $(BUILD)/qiguan.bash $(BUILD)/qiguan.zsh
$(completions): $(BUILD)/qiguan.%: src/packaging/qiguan.% $(BUILD)/qiguan
	@$(BUILD)/qiguan --completion-tables > $@.tables
	@sed '/# The build adds every flag/r $@.tables' $< > $@

$(BUILD)/qiguan-club.service: src/packaging/qiguan-club.service FORCE
	@$(call write_if_changed,sed 's|@BINDIR@|$(BINDIR)|' $<)

# Calls $1 with the mode, the source and the place of each file that is installed.
each_installed = \
    $(call $1,755,$(BUILD)/qiguan,$(BINDIR)/qiguan) && \
    $(call $1,644,man/qiguan.6,$(MANDIR)/man6/qiguan.6) && \
    $(call $1,644,man/zh_CN/qiguan.6,$(MANDIR)/zh_CN/man6/qiguan.6) && \
    $(call $1,644,$(BUILD)/qiguan.bash,$(BASHDIR)/qiguan) && \
    $(call $1,644,$(BUILD)/qiguan.zsh,$(ZSHDIR)/_qiguan) && \
    $(call $1,644,$(BUILD)/qiguan-club.service,$(UNITDIR)/qiguan-club.service) \
    $(foreach file,$(documents),&& $(call $1,644,$(file),$(DOCDIR)/$(file)))
install_file = install -D -m $1 $2 "$(DESTDIR)$3"
remove_file  = rm -f "$(DESTDIR)$3"

.PHONY: install uninstall dist deb screenshots

install: $(BUILD)/qiguan $(completions) $(BUILD)/qiguan-club.service ## Install the program, man pages, completions and the unit. [PREFIX=/usr/local] [DESTDIR=]
	@$(call each_installed,install_file)
	@echo "Installed $(DESTDIR)$(BINDIR)/qiguan."

uninstall: ## Remove what install put there. Saves and settings stay.
	@$(call each_installed,remove_file)
	@rmdir "$(DESTDIR)$(DOCDIR)/docs/images" "$(DESTDIR)$(DOCDIR)/docs/dev" "$(DESTDIR)$(DOCDIR)/docs" "$(DESTDIR)$(DOCDIR)" 2>/dev/null || true

distributed := .ci .clang-format .clang-tidy .gitignore CHANGELOG.md COPYING Makefile README.md docs games man net src tests tui

dist: ## Make the source tarball, build/qiguan-VERSION.tar.gz.
	@mkdir -p $(BUILD)
	@tar --create --gzip --file $(BUILD)/qiguan-$(version).tar.gz --sort=name --owner=0 --group=0 \
	    --numeric-owner --mode=u+w,go=rX --exclude-backups --transform 's|^|qiguan-$(version)/|S' $(distributed)
	@echo "Made $(BUILD)/qiguan-$(version).tar.gz."

deb: ## Install the packages that it takes, and make build/qiguan_VERSION_ARCH.deb.
	@$(setup) install play deb
	@rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr ZSHDIR=/usr/share/zsh/vendor-completions
	@sh src/packaging/deb.sh $(BUILD)/deb $(version)

screenshots: ## Install the packages that it takes, and photograph the program for docs/images.
	@$(setup) install play fonts photos
	@$(MAKE) all
	@xvfb-run -a -s '-screen 0 1280x1024x24' sh src/packaging/screenshots.sh $(BUILD)/qiguan docs/images
