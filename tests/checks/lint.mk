# Formatting and lint. ONLY narrows both to some folders.

CLANG_FORMAT ?= clang-format-16
CLANG_TIDY   ?= clang-tidy-22
ONLY         ?= src games net tui tests .ci man

files_like = $(sort $(shell find $(wildcard $(ONLY)) /dev/null -type f \( $1 \)))
all_code   = $(call files_like,-name '*.cpp' -o -name '*.h')
tidy_units := $(call bundled,$(call files_like,-name '*.cpp'))
tidy = $(CLANG_TIDY) --quiet --config-file=.clang-tidy $< -- $(compile_flags) \
       -w -fno-caret-diagnostics -DCATALOGUE_FOLDER='""'

.PHONY: format lint lint-all lint-layout lint-scripts lint-manuals lint-boundaries lint-includes

format: ## Format the code with clang-format. [ONLY='games/go tests/games/go']
	@$(CLANG_FORMAT) -i $(all_code)

lint: ## Install the linters, and check formatting, code, scripts, man pages and include boundaries. [ONLY=...]
	@$(setup) install play test lint
	@$(MAKE) --keep-going --output-sync lint-all
	@echo "Lint is clean."

lint-all: lint-layout lint-scripts lint-manuals lint-boundaries lint-includes $(tidy_units:%.cpp=tidy/%.done)

lint-layout:
	@echo $(all_code) | xargs -r $(CLANG_FORMAT) --dry-run --Werror

lint-scripts:
	@echo $(call files_like,-name '*.sh' -o -name '*.bash' -o -perm -u+x) | xargs -r shellcheck

lint-manuals:
	@echo $(call files_like,-name '*.6') | xargs -r mandoc -Tlint

lint-boundaries:
	@echo $(all_code) | xargs -r awk -f tests/checks/boundaries.awk

lint-includes:
	@echo $(all_code) | xargs -r awk -f tests/checks/includes.awk

tidy/%/bundle.done: $(BUILD)/bundles/%/bundle.cpp FORCE
	@echo "  TIDY $*/"
	@$(tidy)

tidy/%.done: %.cpp FORCE
	@echo "  TIDY $<"
	@$(tidy)
