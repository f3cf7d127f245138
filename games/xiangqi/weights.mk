# The neural engine's trained files, and how they are made. See "Training" in docs/xiangqi.md.

xiangqi_neural  := games/xiangqi/engine/neural
xiangqi_weights := $(xiangqi_neural)/weights.gz
xiangqi_trainer := $(BUILD)/train/xiangqi
xiangqi_games   := $(BUILD)/train/xiangqi-games.tsv
xiangqi_new     := $(BUILD)/train/xiangqi-new.gz

$(addprefix $(BUILD)/obj/$(xiangqi_neural)/,built_in.o bundle.o): $(xiangqi_weights) $(xiangqi_neural)/book.txt

# The learner only ever runs where it was built.
$(addprefix $(BUILD)/obj/games/xiangqi/train/,learner.o adam.o): optimise := -O3 -march=native -ffast-math

.PHONY: train-xiangqi
train-xiangqi: $(xiangqi_trainer) ## Improve the Xiangqi network by self-play, and then its book. [GENERATIONS=10] [PLAY_SECONDS=900]
	@for generation in $$(seq $(or $(GENERATIONS),10)); do \
	    $< play $(xiangqi_weights) $(xiangqi_games) $(or $(PLAY_SECONDS),900) 200 && \
	    $< fit $(xiangqi_weights) $(xiangqi_games) $(xiangqi_new) 40 1500 || exit; \
	    if $< judge $(xiangqi_weights) $(xiangqi_games) $(xiangqi_new) 500 1000; then \
	        mv $(xiangqi_new) $(xiangqi_weights); \
	    fi; \
	done
	$< book $(xiangqi_weights) $(xiangqi_neural)/book.txt 6 200000
