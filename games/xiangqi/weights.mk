# The neural engine's network, and how it is made. See docs/dev/training.md.

xiangqi_weights := games/xiangqi/network/weights.gz

$(addprefix $(BUILD)/obj/games/xiangqi/network/,weights.o bundle.o): $(xiangqi_weights)

XIANGQI_GENERATIONS ?= 10
XIANGQI_SECONDS     ?= 480
XIANGQI_MILLIONS    ?= 14
XIANGQI_PAIRS       ?= 600
XIANGQI_RECORDS     ?= $(wildcard $(MASTER_GAMES)/xiangqi/masters/*)

.PHONY: train-xiangqi
train-xiangqi: $(BUILD)/train/xiangqi ## Improve the Xiangqi network by self-play. [XIANGQI_GENERATIONS=10] [XIANGQI_SECONDS=480]
	$< learn $(xiangqi_weights) work=$< generations=$(XIANGQI_GENERATIONS) seconds=$(XIANGQI_SECONDS) \
	    millions=$(XIANGQI_MILLIONS) pairs=$(XIANGQI_PAIRS) 'records=$(XIANGQI_RECORDS)' $(ARGS)
