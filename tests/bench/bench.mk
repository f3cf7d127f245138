# Benchmarks. tests/bench/NAME.cpp, or the folder tests/bench/NAME/, builds as build/bench/NAME.

bench_objects = $(call objects_in,tests/bench/$1 tests/bench/$1.cpp)

$(BUILD)/bench/%: $$(call bench_objects,$$*) $(call objects_in,src/core src/search games)
	$(if $(call bench_objects,$*),,$(error There is no benchmark tests/bench/$*))
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

# This one drives the real program through the end-to-end tests' harness, and links no game.
harness := $(addprefix $(BUILD)/obj/tests/,e2e/home.o e2e/process.o e2e/terminal.o support/sandbox.o)
$(BUILD)/bench/terminal: $(BUILD)/obj/tests/bench/terminal.o $(harness) $(call objects_in,src/core) | $(BUILD)/qiguan
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags) -lvterm

# Those that take no arguments. They run one at a time, once all are built, so that none disturbs another.
BENCHMARKS ?= terminal

.PHONY: bench
bench: ## Measure the program against its targets. [BENCHMARKS=terminal]
	@$(setup) install play test
	@$(MAKE) $(BENCHMARKS:%=$(BUILD)/bench/%)
	@status=0; for name in $(BENCHMARKS); do echo "== $$name"; $(BUILD)/bench/$$name || status=1; done; exit $$status
