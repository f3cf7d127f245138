# The trainers. games/NAME/weights.mk ties them to the code that embeds them, and retrains them.

$(BUILD)/train/%: $$(call objects_in,games/$$*/train games/$$* src/core src/search src/train)
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

# A learner only runs where it was built, and its float sums vectorise only if they may be reordered.
$(addprefix $(BUILD)/obj/,src/train/adam.o games/xiangqi/train/learner.o games/othello/train/learner.o games/junqi/train/learner.o): \
    optimise := -O3 -march=native -ffast-math

include $(wildcard games/*/weights.mk)
