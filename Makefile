# Everything that this file makes goes under build/. `make help` lists the targets.

BUILD    ?= build
CXXFLAGS ?= -O2
CLANG_FORMAT ?= clang-format-16
CLANG_TIDY   ?= clang-tidy-16

MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(shell nproc))
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

libraries := ncursesw fmt uchardet libutf8proc libsodium bluez libsystemd alsa
warnings  := -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $(if $(WERROR),-Werror)
compile_flags := -std=c++20 -I. -Isrc $(warnings) $(shell pkg-config --cflags $(libraries) 2>/dev/null)
link_flags    := -pthread -Wl,--as-needed $(shell pkg-config --libs $(libraries) 2>/dev/null)

sources_in = $(sort $(shell find $1 -name '*.cpp' 2>/dev/null))
objects_in = $(patsubst %.cpp,$(BUILD)/obj/%.o,$(call sources_in,$1))

games := $(patsubst %/,%,$(wildcard games/*/))

.PHONY: all
all: $(BUILD)/qiguan

$(BUILD)/qiguan: $(call objects_in,src games net tui)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	@echo "  CXX  $<"
	@$(CXX) $(compile_flags) $(CPPFLAGS) $(CXXFLAGS) $(optimise) -MMD -MP -c $< -o $@

# Translations.

$(BUILD)/zh.mo: $(sort $(wildcard tui/translations/*.po))
	@mkdir -p $(@D)
	@msgcat --use-first $^ | msgfmt --no-hash -o $@ -

$(BUILD)/obj/tui/translation.o: CPPFLAGS += -DCHINESE_CATALOGUE='"$(BUILD)/zh.mo"'
$(BUILD)/obj/tui/translation.o: $(BUILD)/zh.mo

# Tests. Each suite links only the folders that it may include, so the linker guards the boundaries.

suites := core search $(games) catalog net tui e2e
core_needs    :=
search_needs  := src/search
catalog_needs := src/search games
net_needs     := src/search games net
tui_needs     := src/search games net tui
e2e_needs     :=
$(foreach game,$(games),$(eval $(game)_needs := src/search $(game)))

# Catch2's macros take far longer to optimise than to run.
$(BUILD)/obj/tests/%.o: optimise := -O0
$(BUILD)/obj/tests/bench/%.o: optimise := -O1

$(BUILD)/tests/%: $$(call objects_in,src/core $$($$*_needs)) $$(call objects_in,tests/$$* tests/support)
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

test-%: $(BUILD)/tests/%
	$< $(ARGS)

# Style.

ONLY ?= src games net tui tests
all_code = $(shell find $(ONLY) -name '*.cpp' -o -name '*.h')

.PHONY: format
format:
	@$(CLANG_FORMAT) -i $(all_code)

.PHONY: clean
clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
include $(wildcard tests/bench/bench.mk)
