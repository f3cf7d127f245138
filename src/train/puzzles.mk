# The built-in puzzles, and how they are made. See docs/dev/puzzles.md.

puzzle_games := xiangqi go othello

$(foreach game,$(puzzle_games),$(eval $(addprefix $(BUILD)/obj/games/$(game)/puzzles/,rules.o bundle.o): \
    games/$(game)/puzzles/puzzles.gz))

$(puzzle_games:%=$(BUILD)/puzzles/%): $(BUILD)/puzzles/%: $$(call objects_in,games/$$*/puzzles/train games/$$* src/core src/search)
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

# A set is mined in parts, side by side. Each takes so many of the puzzles that the generator finds in its files.
xiangqi_part_1 := 2520 classics.tsv masters/masters-a.pgn.xz
xiangqi_part_2 := 702 masters/masters-b.pgn.xz
go_part_1      := 656 problems/gokyo-shumyo.sgf problems/xuanxuan-qijing.sgf games/cwi-9x9.tar.xz games/cwi-13x13.tar.xz \
                      games/cwi-19x19-b.tar.xz
go_part_2      := 483 games/cwi-19x19-a.tar.xz
othello_part_1 := 1235 games/WTH_2025.wtb

define mine_part
puzzles-$1: $(BUILD)/puzzles/$1-$2.tsv
$(BUILD)/puzzles/$1-$2.tsv: $(BUILD)/puzzles/$1
	$$< $$(addprefix $$(MASTER_GAMES)/$1/,$(wordlist 2,9,$($1_part_$2))) | head -n $(firstword $($1_part_$2)) > $$@
	test "$$$$(wc -l < $$@)" -eq $(firstword $($1_part_$2))
endef
$(foreach game,$(puzzle_games),$(foreach part,1 2,$(if $($(game)_part_$(part)),$(eval $(call mine_part,$(game),$(part))))))

.PHONY: puzzles $(puzzle_games:%=puzzles-%)
puzzles: $(puzzle_games:%=puzzles-%) ## Mine and verify the built-in puzzles. [MASTER_GAMES=../shared/data]

# Between parts, a position is kept once, and in Xiangqi so is a solution.
$(puzzle_games:%=puzzles-%): puzzles-%:
	awk -F '\t' '!ids[$$1]++ && ("$*" != "xiangqi" || !solutions[$$5]++)' $(sort $^) | \
	    LC_ALL=C sort -k2,2n -k1,1 | gzip -9n > games/$*/puzzles/puzzles.gz
