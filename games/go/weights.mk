# The weights of Go's built-in network, and how they are trained.

go_weights := games/go/network/weights.bin.gz
$(addprefix $(BUILD)/obj/games/go/engine/,net_loader.o bundle.o): $(go_weights)

GO_DATA    ?= ../shared/data/go
GO_TEACHER ?= $(GO_DATA)/nets/g170-b6c96.bin.gz
GO_NETWORK ?= $(go_weights)
# Blocks and channels, for a GO_NETWORK that is not there yet.
GO_SHAPE   ?= 6 32
GO_LABELS  ?= 2000000
GO_SEEN    ?= 12000000
GO_THREADS ?= $(shell nproc)
go_work    := $(BUILD)/train/go-work

$(go_work)/games.sgf:
	@test -d $(GO_DATA)/games || { echo "There is no $(GO_DATA)/games. Set GO_DATA." >&2; exit 1; }
	@mkdir -p $(@D)
	cat $(GO_DATA)/scoring/pro/*.sgf > $(@D)/left-out.sgf
	for archive in $(GO_DATA)/games/*.tar.xz; do tar -xJOf $$archive || exit; done > $@

.PHONY: train-go
train-go: $(BUILD)/train/go $(go_work)/games.sgf ## Train Go's network further. Stop it at any time. [GO_LABELS=2000000] [GO_SEEN=12000000]
	$< label $(go_work)/samples $(GO_LABELS) $(GO_THREADS) $(GO_TEACHER) $(go_work)/left-out.sgf $(go_work)/games.sgf
	$< learn $(go_work)/samples $(GO_SEEN) $(GO_THREADS) $(GO_NETWORK) $(GO_SHAPE)
