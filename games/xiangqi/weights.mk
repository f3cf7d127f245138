# The neural engine's trained files, and how they are made. See docs/dev/training.md.

xiangqi_weights := games/xiangqi/network/weights.gz
xiangqi_book    := games/xiangqi/engine/neural/book.txt

$(addprefix $(BUILD)/obj/games/xiangqi/network/,weights.o bundle.o): $(xiangqi_weights)
$(addprefix $(BUILD)/obj/games/xiangqi/engine/neural/,book.o bundle.o): $(xiangqi_book)

XIANGQI_GENERATIONS ?= 10
XIANGQI_SECONDS     ?= 900
XIANGQI_MILLIONS    ?= 40
XIANGQI_PAIRS       ?= 500
XIANGQI_BOOK_NODES  ?= 200000

.PHONY: train-xiangqi
train-xiangqi: $(BUILD)/train/xiangqi ## Improve the Xiangqi network by self-play, and then its book. [XIANGQI_GENERATIONS=10] [XIANGQI_SECONDS=900]
	$< learn $(xiangqi_weights) work=$< generations=$(XIANGQI_GENERATIONS) seconds=$(XIANGQI_SECONDS) \
	    millions=$(XIANGQI_MILLIONS) pairs=$(XIANGQI_PAIRS) $(ARGS)
	$< book $(xiangqi_weights) book=$(xiangqi_book) book-nodes=$(XIANGQI_BOOK_NODES)
