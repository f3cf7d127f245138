# The test suites. Each links only the folders that it may include, so the linker guards the boundaries.

core_needs    :=
search_needs  := src/search
train_needs   := src/search src/train
catalog_needs := src/search games
net_needs     := src/search games net
tui_needs     := src/search games net tui
fuzz_needs    := src/search games net tui
arena_needs   := src/search games tests/bench/arena
e2e_needs     :=
$(foreach game,$(games),$(eval $(game)_needs := src/search src/train $(game) $(game)/train))

# Every other folder of tests/ is a suite. The slowest come first, so that no core waits at the end.
not_suites  := bench bluetooth checks games support
slow_suites := e2e net tui catalog $(games)
suites := $(slow_suites) $(filter-out $(not_suites) $(slow_suites),$(patsubst tests/%/,%,$(wildcard tests/*/)))
code_under_test = $(filter-out %/main.o,$(call objects_in,src/core $($1_needs)))
test_code = $(call objects_in,tests/$1 $(wildcard tests/$1/train) tests/support)

# The tests' own code may be borrowed from another build. It comes last, since the linker keeps the first copy
# of an inline function. The end-to-end tests ask their compiler whether there is a sanitizer.
TESTS_FROM ?= $(BUILD)
borrowed = $(if $(filter e2e bluetooth,$1),$(call test_code,$1),$(patsubst $(BUILD)/%,$(TESTS_FROM)/%,$(call test_code,$1)))
test_objects = $(call code_under_test,$1) $(call borrowed,$1)

# Catch2 2 is one header, and Catch2 3 has a library too.
test_libraries  := catch2 vterm
test_link_flags  = $(shell pkg-config --libs $(test_libraries))
$(BUILD)/obj/tests/%.o: defines += $(shell pkg-config --cflags $(test_libraries) 2>/dev/null)

# Catch2's macros take far longer to optimise than to run.
$(BUILD)/obj/tests/%.o: optimise := -O0
$(BUILD)/obj/tests/bench/%.o: optimise := -O1
$(call objects_in,tests): | $(BUILD)/ready/test

$(BUILD)/tests/%: $$(call test_objects,$$*)
	$(if $(filter %_test.cpp,$(call sources_in,tests/$*)),,$(error There is no suite $*. The suites are: $(suites)))
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags) $(test_link_flags)

# The club is tested with the core's toy games too, one of which has four seats.
$(BUILD)/tests/net: $(BUILD)/obj/tests/core/nim.o

export QIGUAN_PROGRAM := $(abspath $(BUILD)/qiguan)
test-e2e $(BUILD)/results/e2e.log: $(BUILD)/qiguan $(completions)

test-%: $(BUILD)/tests/% ## Run one folder of tests/, such as test-games/go. [ARGS='"name*"']
	$< $(ARGS)

# make matches a pattern that has no slash against the last part of a name only.
test-games/%: $(BUILD)/tests/games/%
	$< $(ARGS)

.PHONY: check check-suites test-code sanitize sanitize-threads

check: ## Install the packages that the tests need, and run them all. [SUITES='core games/go'] [WERROR=1]
	@$(setup) install play fonts download test
	@$(MAKE) check-suites

SUITES ?= $(suites) translations checks
results = $(SUITES:%=$(BUILD)/results/%.log)

check-suites: $(results)
	@sh tests/checks/tally.sh $(results)

# A suite that fails does not stop the others: its log ends with its exit status, for the tally.
run_suite = mkdir -p $(@D); echo "  TEST $1"; $2 > $@ 2>&1 < /dev/null; echo "exit status $$?" >> $@

$(BUILD)/results/%.log: $(BUILD)/tests/% FORCE
	@$(call run_suite,$*,$<)

$(BUILD)/results/translations.log: FORCE
	@$(call run_suite,translations,sh tests/checks/translations.sh)

$(BUILD)/results/checks.log: FORCE
	@$(call run_suite,checks,sh tests/checks/checks_test.sh)

# Instrumented code draws false warnings from GCC, so warnings are left to the plain build.
sanitizers := -w -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
sanitized_build = BUILD=$(BUILD)/$@ BUNDLE='src games net tui tests'

# AddressSanitizer, unlike ThreadSanitizer, works in a program of which only a part is instrumented.
test-code: $(foreach suite,$(filter $(suites),$(SUITES)),$(call test_code,$(suite)))

sanitize: ## Run the tests under AddressSanitizer and UBSan, in build/sanitize. [SUITES=...]
	@$(setup) install play fonts download test
	@$(MAKE) test-code BUNDLE=tests
	@UBSAN_OPTIONS=print_stacktrace=1 LSAN_OPTIONS=print_suppressions=0:suppressions=$(CURDIR)/tests/e2e/leaks.supp \
	    $(MAKE) check-suites $(sanitized_build) TESTS_FROM=$(BUILD) CXXFLAGS='-O1 -g1 $(sanitizers)'

sanitize-threads: ## Run the tests under ThreadSanitizer, in build/sanitize-threads. [SUITES=...]
	@$(MAKE) check $(sanitized_build) CXXFLAGS='-O1 -g1 -w -fsanitize=thread'
