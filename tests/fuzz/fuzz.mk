# The fuzzers: one program, built with clang in build/fuzz, that runs any of the targets in targets/.

FUZZ_CXX     ?= clang++-16
FUZZ_SECONDS ?= 300
fuzzer       := $(BUILD)/fuzzer
FUZZ_TARGETS ?= $(shell $(fuzzer))

# Tracing every comparison of numbers would halve the speed. Comparisons of text are still traced.
coverage := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp

.PHONY: fuzz fuzz-all

fuzz: ## Fuzz every reader under ASan and UBSan. [FUZZ_TARGETS='save go-sgf'] [FUZZ_SECONDS=300]
	@$(setup) install play fuzz
	@$(MAKE) fuzz-all $(sanitized_build) CXX=$(FUZZ_CXX) CXXFLAGS='-O1 -g1 $(coverage) $(sanitizers)'

fuzz-all: $(fuzzer)
	@$(MAKE) --keep-going $(FUZZ_TARGETS:%=fuzz/%)

$(fuzzer): $(call objects_in,src/core src/search games net tui tests/fuzz/targets tests/fuzz/libfuzzer) \
           $(addprefix $(BUILD)/obj/tests/support/,random_play.o sandbox.o)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(link_flags)

# The inputs that reached new code are kept, so the next run goes on from them. Quick ones are tried more.
fuzz/%: FORCE
	@mkdir -p $(BUILD)/corpus/$* $(BUILD)/findings
	@if QIGUAN_FUZZ=$* UBSAN_OPTIONS=print_stacktrace=1 TMPDIR=$(firstword $(wildcard /dev/shm) /tmp) \
	    $(fuzzer) $(BUILD)/corpus/$* -max_total_time=$(FUZZ_SECONDS) -timeout=20 -entropic_scale_per_exec_time=1 \
	    -artifact_prefix=$(BUILD)/findings/$*- > $(BUILD)/$*.log 2>&1; \
	then echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"; else echo "$*: FAILED, see $(BUILD)/$*.log"; exit 1; fi
