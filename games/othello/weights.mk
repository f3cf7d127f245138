# The weights of Othello's `pattern` engine, and how they are trained.

othello_weights := games/othello/network/weights.gz
$(addprefix $(BUILD)/obj/games/othello/network/,weights_file.o bundle.o): $(othello_weights)

# Left to itself, a compiler packs a board's two words into a vector by way of memory, and the search stalls on
# each such load.
$(addprefix $(BUILD)/obj/games/othello/,engine/pattern.o bundle.o): optimise := -fno-tree-slp-vectorize

.PHONY: train-othello
train-othello: $(BUILD)/train/othello ## Improve Othello's weights by self-play. Stop it at any time. [ARGS='minutes=60 depth=6']
	$< learn $(othello_weights) work=$< $(ARGS)
