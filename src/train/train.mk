# Trained weights. games/NAME/weights.mk ties them to the code that embeds them, and retrains them.

$(BUILD)/train/%: $$(call objects_in,games/$$*/train games/$$* src/core src/search src/train)
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

include $(wildcard games/*/weights.mk)
