# The weights of Go's built-in network, and how they are trained.

go_weights := games/go/network/weights.bin.gz

$(addprefix $(BUILD)/obj/games/go/engine/,net_loader.o bundle.o): $(go_weights)

GO_DATA    ?= ../shared/data/go
# Settings, Go, Stronger network downloads it.
GO_TEACHER ?= $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/qiguan/networks/g170e-b10c128-s1141046784-d204142634.bin.gz
GO_NETWORK ?= $(go_weights)
# Blocks and channels of a new GO_NETWORK.
GO_SHAPE   ?= 12 64
GO_SEEN    ?= 400000000
GO_MINUTES ?= inf
GO_THREADS ?= $(shell nproc)
# One that has PyTorch.
GO_PYTHON  ?= /usr/bin/python3
go_work    := $(BUILD)/train/go-work
go_run     := $(go_work)/$(notdir $(GO_NETWORK:.bin.gz=))
# Without these, glibc returns every tensor's pages to the system, and faults them in again at the next step.
go_malloc  := MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000

$(go_work)/games.sgf:
	@test -d $(GO_DATA)/games || { echo "There is no $(GO_DATA)/games. Set GO_DATA." >&2; exit 1; }
	@mkdir -p $(@D)
	cat $(GO_DATA)/scoring/pro/*.sgf > $(@D)/left-out.sgf
	for archive in $(GO_DATA)/games/*.tar.xz; do tar -xJOf $$archive || exit; done > $@

.PHONY: train-go check-train-go
train-go: $(BUILD)/train/go $(go_work)/games.sgf ## Train Go's network further. Stop it at any time. [GO_TEACHER=FILE] [GO_MINUTES=60]
	@test -f $(GO_TEACHER) || { echo "There is no $(GO_TEACHER). Download it in Settings, or set GO_TEACHER." >&2; exit 1; }
	@$(setup) install train
	@test -f $(go_run)-new.gz || ! test -f $(GO_NETWORK) || cp $(GO_NETWORK) $(go_run)-new.gz
	$< positions $(go_weights) records=$(go_work)/games.sgf excluded=$(go_work)/left-out.sgf threads=$(GO_THREADS) \
	    | $(go_malloc) $(GO_PYTHON) -B games/go/train/fit.py $(GO_TEACHER) $(go_run)-new.gz --shape $(GO_SHAPE) \
	    --seen $(GO_SEEN) --minutes $(GO_MINUTES) --threads $(GO_THREADS)
	$< gate $(GO_NETWORK) work=$(go_run) threads=$(GO_THREADS) $(ARGS)

check-train-go: $(BUILD)/train/go ## Install PyTorch, and test the Python part of Go's trainer.
	@$(setup) install train
	PYTHONPATH=games/go/train GO_TRAINER=$< $(GO_PYTHON) -B tests/games/go/train/fit_test.py

# PyTorch is too large to install for lint, so mypy does not see its types.
.PHONY: lint-python
lint-all: lint-python
lint-python:
	@echo $(call files_like,-name '*.py') | xargs -r flake8 --max-line-length 120
	@echo $(filter-out tests/%,$(call files_like,-name '*.py')) | xargs -r mypy --cache-dir $(BUILD)/mypy --no-error-summary \
	    --no-site-packages --ignore-missing-imports --disallow-untyped-defs --disallow-incomplete-defs
