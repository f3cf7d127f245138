# The neural engine's trained files, and how they are made. See "Training" in docs/xiangqi.md.

xiangqi_neural  := games/xiangqi/engine/neural
xiangqi_weights := games/xiangqi/network/weights.gz
xiangqi_trainer := $(BUILD)/train/xiangqi
xiangqi_games   := $(BUILD)/train/xiangqi-games.tsv
xiangqi_new     := $(BUILD)/train/xiangqi-new.gz

$(addprefix $(BUILD)/obj/$(xiangqi_neural)/,built_in.o bundle.o): $(xiangqi_weights) $(xiangqi_neural)/book.txt

# The learner only ever runs where it was built.
$(addprefix $(BUILD)/obj/games/xiangqi/train/,learner.o adam.o): optimise := -O3 -march=native -ffast-math

# The size of a generation: seconds of self-play, millions of positions learnt, and pairs of games against
# the old weights. Then the nodes spent on each position of the book.
XIANGQI_GENERATIONS ?= 10
XIANGQI_SECONDS     ?= 900
XIANGQI_MILLIONS    ?= 40
XIANGQI_PAIRS       ?= 500
XIANGQI_BOOK_NODES  ?= 200000

# `judge` exits with 3 if the new weights are no better, which is no failure.
.PHONY: train-xiangqi
train-xiangqi: $(xiangqi_trainer) ## Improve the Xiangqi network by self-play, and then its book. [XIANGQI_GENERATIONS=10] [XIANGQI_SECONDS=900]
	@for generation in $$(seq $(XIANGQI_GENERATIONS)); do \
	    echo "generation $$generation of $(XIANGQI_GENERATIONS)"; \
	    $< play $(xiangqi_weights) $(xiangqi_games) $(XIANGQI_SECONDS) 200 || exit; \
	    $< fit $(xiangqi_weights) $(xiangqi_games) $(xiangqi_new) $(XIANGQI_MILLIONS) 1500 || exit; \
	    $< judge $(xiangqi_weights) $(xiangqi_games) $(xiangqi_new) $(XIANGQI_PAIRS) 1000; \
	    case $$? in 0) mv $(xiangqi_new) $(xiangqi_weights) || exit ;; 3) ;; *) exit 1 ;; esac; \
	done
	$< book $(xiangqi_weights) $(xiangqi_neural)/book.txt 6 $(XIANGQI_BOOK_NODES)
