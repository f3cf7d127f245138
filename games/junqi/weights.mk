# The weights of two-player Junqi's `strategist`, and how they are trained.

junqi_weights := games/junqi/two/network
$(addprefix $(BUILD)/obj/$(junqi_weights)/,weights_file.o bundle.o): $(wildcard $(junqi_weights)/*.gz)

JUNQI_MODE ?= open
junqi_training_flip := nodes=500 seconds=250 window=7 share=100 rate=350
junqi_training_dark := nodes=1 seconds=40 window=10 lambda=82

.PHONY: train-junqi
train-junqi: $(BUILD)/train/junqi ## Improve one mode's weights by self-play. Stop it at any time. [JUNQI_MODE=dark ARGS='minutes=60']
	$< learn $(junqi_weights)/$(JUNQI_MODE).gz mode=$(JUNQI_MODE) work=$<-$(JUNQI_MODE) $(junqi_training_$(JUNQI_MODE)) $(ARGS)
