# The weights of Go's built-in network, and how they are trained.

go_weights := games/go/network/weights.bin.gz

$(addprefix $(BUILD)/obj/games/go/engine/,net_loader.o bundle.o): $(go_weights)

GO_DATA    ?= ../shared/data/go
GO_TEACHER ?= $(GO_DATA)/nets/g170-b6c96.bin.gz
GO_NETWORK ?= $(go_weights)
# Blocks and channels of a new GO_NETWORK. A smaller one that exists grows to them.
GO_SHAPE   ?= 6 48
GO_LABELS  ?= 2000000
GO_SEEN    ?= 20000000
GO_MINUTES ?= inf
GO_THREADS ?= $(shell nproc)
# One that has PyTorch.
GO_PYTHON  ?= /usr/bin/python3
go_work    := $(BUILD)/train/go-work
# Without these, glibc returns every tensor's pages to the system, and faults them in again at the next step.
go_malloc  := MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000

$(go_work)/games.sgf:
	@test -d $(GO_DATA)/games || { echo "There is no $(GO_DATA)/games. Set GO_DATA." >&2; exit 1; }
	@mkdir -p $(@D)
	cat $(GO_DATA)/scoring/pro/*.sgf > $(@D)/left-out.sgf
	for archive in $(GO_DATA)/games/*.tar.xz; do tar -xJOf $$archive || exit; done > $@

go_kernels := $(BUILD)/train/go-kernels.so
$(go_kernels): games/go/train/kernels/convolution.cpp games/go/network/matrix.h
	@mkdir -p $(@D)
	$(CXX) $(compile_flags) -O3 -march=native -ffp-contract=fast -fno-signed-zeros -shared -fPIC $< -o $@

.PHONY: train-go check-train-go
train-go: $(BUILD)/train/go $(go_kernels) $(go_work)/games.sgf ## Train Go's network further. Stop it at any time. [GO_LABELS=2000000] [GO_SEEN=20000000]
	@$(setup) install train
	$(go_malloc) $< learn $(GO_NETWORK) work=$(go_work)/$(notdir $(GO_NETWORK:.bin.gz=)) teacher=$(GO_TEACHER) \
	    records=$(go_work)/games.sgf excluded=$(go_work)/left-out.sgf labels=$(GO_LABELS) seen=$(GO_SEEN) \
	    fit_minutes=$(GO_MINUTES) $(join blocks= channels=,$(GO_SHAPE)) python=$(GO_PYTHON) kernels=$(go_kernels) \
	    threads=$(GO_THREADS) $(ARGS)

check-train-go: $(BUILD)/train/go $(go_kernels) ## Install PyTorch, and test the Python part of Go's trainer.
	@$(setup) install train
	PYTHONPATH=games/go/train GO_LABELLER=$< GO_KERNELS=$(go_kernels) $(GO_PYTHON) -B tests/games/go/train/fit_test.py

# PyTorch is too large to install for lint, so mypy does not see its types.
.PHONY: lint-python
lint-all: lint-python
lint-python:
	@echo $(call files_like,-name '*.py') | xargs -r flake8 --max-line-length 120
	@echo $(call files_like,-name '*.py') | xargs -r mypy --cache-dir $(BUILD)/mypy --no-error-summary \
	    --no-site-packages --ignore-missing-imports --disallow-untyped-defs --disallow-incomplete-defs
