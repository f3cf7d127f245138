# Benchmarks. tests/bench/NAME.cpp, or the folder tests/bench/NAME/, builds as build/bench/NAME.

bench_objects = $(call objects_in,tests/bench/$1 tests/bench/$1.cpp)

# The linker keeps the first copy of an inline function, so the fully optimised objects come first.
$(BUILD)/bench/%: $(call objects_in,src/core src/search games) $$(call bench_objects,$$*)
	$(if $(call bench_objects,$*),,$(error There is no benchmark tests/bench/$*))
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

$(BUILD)/bench/othello_fit: $(BUILD)/obj/games/othello/train/self_play.o

$(BUILD)/bench/xiangqi_endings: $(BUILD)/obj/games/xiangqi/train/ending_table.o

$(BUILD)/bench/library: $(BUILD)/obj/tests/support/sandbox.o

# This one talks to KataGo as the arena does.
$(BUILD)/bench/go_network: $(BUILD)/obj/tests/bench/arena/process.o

# This one drives the real program through the end-to-end tests' harness, and links no game.
harness := $(addprefix $(BUILD)/obj/tests/,e2e/home.o e2e/process.o e2e/terminal.o support/sandbox.o)
$(BUILD)/bench/terminal: $(BUILD)/obj/tests/bench/terminal.o $(harness) $(call objects_in,src/core) | $(BUILD)/qiguan
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags) $(test_link_flags)

# These two are written as tests, but take too long for `make check`.
catch_harness := $(harness) $(addprefix $(BUILD)/obj/tests/support/,main.o testing.o)
soak_helpers  := $(addprefix $(BUILD)/obj/tests/,catalog/variants.o support/random_play.o tui/driver.o)
$(BUILD)/bench/soak: $(catch_harness) $(soak_helpers) $(call objects_in,net tui) | $(BUILD)/qiguan
$(BUILD)/bench/limits: $(catch_harness) $(call objects_in,net) | $(BUILD)/qiguan
$(BUILD)/bench/soak $(BUILD)/bench/limits: link_flags += $(test_link_flags)
$(BUILD)/obj/tests/bench/soak/%.o $(BUILD)/obj/tests/bench/limits/%.o: optimise := -O0

# This one plays over the link tests' harness.
$(BUILD)/bench/battle: $(call objects_in,net) $(addprefix $(BUILD)/obj/tests/,net/linked_pair.o net/relay.o support/main.o \
                       support/sandbox.o support/testing.o)
$(BUILD)/bench/battle: link_flags += $(test_link_flags)

$(BUILD)/bench/club: $(call objects_in,net) $(harness) | $(BUILD)/qiguan
$(BUILD)/bench/club: link_flags += $(test_link_flags)

# The matches behind the figures in docs/, which use more GAMES. A peer is a command line, and its match is
# left out when it is empty.
GAMES ?= 10
GO_PEER ?= $(if $(wildcard /usr/games/gnugo),/usr/games/gnugo --mode gtp --level 10 --chinese-rules --positional-superko)
OTHELLO_PEER ?= $(if $(wildcard /usr/games/gtp-rhino),/usr/games/gtp-rhino -l 3)
XIANGQI_PEER ?= $(wildcard /usr/games/fairy-stockfish)
match = $(BUILD)/bench/arena $1 --games $(GAMES) --quiet

bench_terminal = $(BUILD)/bench/terminal
bench_limits   = $(BUILD)/bench/limits
bench_battle   = $(BUILD)/bench/battle
bench_club     = $(BUILD)/bench/club
bench_soak     = $(BUILD)/bench/soak
bench_junqi    = $(foreach mode,open flip dark,$(call match,junqi default classic --mode $(mode) --movetime 100) &&) true
bench_junqi4   = $(foreach rival,random greedy,$(call match,junqi4 default $(rival) --movetime 100) &&) true
bench_go       = $(if $(GO_PEER),$(call match,go net 'gtp:$(GO_PEER)' --size 9 --movetime 200),echo "No GO_PEER.")
bench_othello  = $(if $(OTHELLO_PEER),$(call match,othello pattern$(comma)movetime=35 \
                     'gtp$(comma)passes=no:$(OTHELLO_PEER)' --random-plies 6),echo "No OTHELLO_PEER.")
bench_xiangqi  = $(BUILD)/bench/xiangqi_speed && $(if $(XIANGQI_PEER),$(call match,xiangqi neural 'ucci:$(XIANGQI_PEER)' \
                     --clock 10+0.1 --draw-on chase --random-plies 2),echo "No XIANGQI_PEER.")
comma := ,

BENCHMARKS ?= terminal limits battle club junqi junqi4 othello go xiangqi soak

# They run one at a time, once all are built, so that none disturbs another.
.PHONY: bench
bench: ## Measure the terminal and the limits, play short matches, and soak. [BENCHMARKS=terminal] [GAMES=200]
	@$(setup) install play fonts test bench
	@$(MAKE) $(addprefix $(BUILD)/bench/,terminal limits battle club soak arena xiangqi_speed)
	@status=0; $(foreach name,$(BENCHMARKS),echo "== $(name)"; { $(bench_$(name)); } || status=1;) exit $$status
