# The built-in opening statistics and books, and how they are made. See docs/dev/openings.md.

opening_games := xiangqi go othello

$(foreach game,$(opening_games),$(eval $(addprefix $(BUILD)/obj/games/$(game)/openings/,tables.o bundle.o): \
    $(wildcard games/$(game)/openings/*.gz)))

$(BUILD)/openings: $(call objects_in,src/app/train src/core src/search games)
	@$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(link_flags)

MASTER_GAMES ?= ../shared/data

xiangqi_masters = $(wildcard $(MASTER_GAMES)/xiangqi/masters/*.pgn.xz)
go_masters      = $(wildcard $(MASTER_GAMES)/go/games/*.tar.xz)
othello_masters = $(addprefix $(MASTER_GAMES)/othello/games/,WTH_1977.wtb WTH_1980.pgn WTH_2025.wtb)

# Positions from each start, nodes for each position, and the starts.
xiangqi_book_size := 2500 100000
go_book_size      := 700 200 size=19 size=13 size=9
othello_book_size := 900 1000000

.PHONY: openings
openings: $(opening_games:%=openings-%) ## Count the masters' openings, and check the books. [MASTER_GAMES=../shared/data]

openings-%: $(BUILD)/openings
	$< count $* games/$*/openings/statistics.gz $($*_masters)
	$< book $* games/$*/openings/statistics.gz games/$*/openings/book.gz $($*_book_size)
