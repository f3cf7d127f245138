# The weights of Othello's `pattern` engine, and how they are trained.

othello_weights := games/othello/network/weights.gz
$(addprefix $(BUILD)/obj/games/othello/network/,weights_file.o bundle.o): $(othello_weights)

.PHONY: train-othello
train-othello: $(BUILD)/train/othello ## Improve Othello's weights by self-play. Stop it at any time. [ARGS='minutes=60 depth=6']
	$< learn $(othello_weights) work=$< $(ARGS)
