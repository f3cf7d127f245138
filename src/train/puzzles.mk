# The built-in puzzles, and how they are made. See docs/dev/puzzles.md.

puzzle_games := xiangqi go othello

$(foreach game,$(puzzle_games),$(eval $(addprefix $(BUILD)/obj/games/$(game)/puzzles/,rules.o bundle.o): \
    games/$(game)/puzzles/puzzles.gz))

$(BUILD)/puzzles/%: $$(call objects_in,games/$$*/puzzles/train games/$$* src/core src/search)
	@mkdir -p $(@D)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

xiangqi_puzzle_sources := $(addprefix xiangqi/,classics.tsv masters/masters-a.pgn.xz masters/masters-b.pgn.xz)
go_puzzle_sources      := $(addprefix go/,problems/gokyo-shumyo.sgf problems/xuanxuan-qijing.sgf \
                              games/cwi-9x9.tar.xz games/cwi-13x13.tar.xz games/cwi-19x19-b.tar.xz)
othello_puzzle_sources := othello/games/WTH_2025.wtb

.PHONY: puzzles
puzzles: $(puzzle_games:%=puzzles-%) ## Mine and verify the built-in puzzles. [MASTER_GAMES=../shared/data]

puzzles-%: $(BUILD)/puzzles/%
	$< $(addprefix $(MASTER_GAMES)/,$($*_puzzle_sources)) > $<.tsv
	LC_ALL=C sort -k2,2n -k1,1 $<.tsv | gzip -9n > games/$*/puzzles/puzzles.gz
