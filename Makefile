# Everything that this file makes goes under build/. `make help` lists the targets.

BUILD    ?= build
CXXFLAGS ?= -O2

MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(shell nproc))
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

libraries := ncursesw fmt CLI11 uchardet libutf8proc libsodium bluez libsystemd alsa zlib libarchive pugixml nlohmann_json sqlite3 \
             cairo fontconfig libsixel libseccomp
warnings  := -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $(if $(WERROR),-Werror)
compile_flags := -std=c++20 -I. -Isrc $(warnings) $(shell pkg-config --cflags $(libraries) 2>/dev/null)
link_flags    := -pthread -Wl,--as-needed $(shell pkg-config --libs $(libraries) 2>/dev/null)
setup := sh src/packaging/setup.sh

games := $(patsubst %/,%,$(wildcard games/*/))

# A bundle is a generated file that includes many sources, so that their headers are read only once. It covers
# one of the components with its subfolders, or else one folder. BUNDLE names the top folders that are built
# so. A file that holds a `main` always stands alone.
BUNDLE ?=
components := src/core src/app net tui $(games) tests/core tests/net tests/tui $(games:%=tests/%)
mains := $(shell grep -rlsE '^int main\b' --include='*.cpp' src games net tui tests)
component_of = $(strip $(foreach component,$(components),$(if $(filter $(component)/%,$1),$(component)/)))
bundle_of = $(or $(if $(findstring /train/,$1),,$(call component_of,$1)),$(dir $1))bundle.cpp
bundled = $(sort $(foreach file,$1,$(if $(filter $(file),$(mains)),$(file),$(call bundle_of,$(file)))))
to_bundle = $(filter $(addsuffix /%,$(BUNDLE)),$1)
units_of  = $(filter-out $(call to_bundle,$1),$1) $(call bundled,$(call to_bundle,$1))

# A game's train/ folder is part of nothing unless it is asked for by name.
sources_in = $(sort $(shell find $1 -name train -type d -prune -o -name '*.cpp' -print 2>/dev/null) \
                    $(wildcard $(addsuffix /*.cpp,$(filter %/train,$1))))
objects_in = $(patsubst %.cpp,$(BUILD)/obj/%.o,$(call units_of,$(call sources_in,$1)))

.PHONY: all run help clean FORCE

all: $(BUILD)/qiguan ## Build build/qiguan. Installs nothing.

run: ## Install the packages that playing needs, build, and play. [ARGS='go --size 9']
	@$(setup) install play fonts download
	@$(MAKE) all
	@$(BUILD)/qiguan $(ARGS)

help: ## List the targets.
	@sed -n 's/^\([a-z%-]*\):.* ## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sed 's/%/SUITE/' | expand -t 18

clean: ## Remove build/.
	rm -rf $(BUILD)

$(BUILD)/qiguan: $(call objects_in,src games net tui)
	@echo "  LINK $@"
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

compile = $(CXX) $(compile_flags) $(CPPFLAGS) $(defines) $(CXXFLAGS) $(optimise) -MMD -MP -c $< -o $@
write_if_changed = mkdir -p $(@D); $1 > $@.new; if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/obj/%.o: %.cpp | $(BUILD)/common.h.gch
	@mkdir -p $(@D)
	@echo "  CXX  $<"
	@$(compile) $(if $(optimise),,-include $(BUILD)/common.h)

# The library headers that nearly every file needs are compiled once, for the files that have the usual flags.
common_headers := algorithm array chrono cmath functional map memory optional span stop_token string variant \
                  vector fmt/format.h
$(BUILD)/common.h: FORCE
	@$(call write_if_changed,printf '#include <%s>\n' $(common_headers))

$(BUILD)/common.h.gch: $(BUILD)/common.h | $(BUILD)/ready/play
	@$(CXX) $(compile_flags) $(CPPFLAGS) $(CXXFLAGS) -x c++-header $< -o $@

# In a bundle, one file's locals may shadow another file's private names, which is harmless.
$(BUILD)/obj/%/bundle.o: $(BUILD)/bundles/%/bundle.cpp | $(BUILD)/ready/play
	@mkdir -p $(@D)
	@echo "  CXX  $*/"
	@$(compile) -Wno-shadow -Wshadow=local -Wno-subobject-linkage

bundle_sources = $(if $(filter $1,$(components)),$(call sources_in,$1),$(sort $(wildcard $1/*.cpp)))
$(BUILD)/bundles/%/bundle.cpp: FORCE
	@$(call write_if_changed,printf '#include "%s"\n' $(filter-out $(mains),$(call bundle_sources,$*)))

# Names the missing packages of a group before the compiler fails on them.
$(BUILD)/ready/%: src/packaging/setup.sh
	@$(setup) check $*
	@mkdir -p $(@D) && touch $@

# Translations.

catalogues := $(addprefix $(BUILD)/translations/,zh_CN.mo zh_TW.mo zh_HK.mo)
opencc_zh_TW := s2twp
opencc_zh_HK := s2hk

$(BUILD)/translations/zh_CN.po: $(sort $(wildcard tui/translations/*.po)) | $(BUILD)/ready/play
	@mkdir -p $(@D)
	@msgcat --use-first --no-wrap -o $@ $^

$(BUILD)/translations/%.po: $(BUILD)/translations/zh_CN.po tui/translations/traditional.sed
	@opencc -c $(opencc_$*).json -i $< -o $@
	@sed -i -f tui/translations/traditional.sed $@

$(BUILD)/translations/%.mo: $(BUILD)/translations/%.po
	@msgfmt --no-hash -o $@ $<

catalogue_holders := $(BUILD)/obj/tui/translation.o $(BUILD)/obj/tui/bundle.o
$(catalogue_holders): defines += -DCATALOGUE_FOLDER='"$(BUILD)/translations"'
$(catalogue_holders): $(catalogues)

# A game's bundle embeds its weights and its book.
$(foreach game,$(games),$(eval $(BUILD)/obj/$(game)/bundle.o: $(shell find $(game) -name '*.gz' -o -name '*.txt')))

include src/train/train.mk src/packaging/packaging.mk tests/checks/tests.mk tests/checks/lint.mk
include src/app/train/openings.mk src/train/puzzles.mk tests/bluetooth/bluetooth.mk tests/fuzz/fuzz.mk

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
include $(wildcard tests/bench/bench.mk)
