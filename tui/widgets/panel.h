// The column beside the board: the players, and sections that share the rows between them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game_kind.h"
#include "core/match/game_log.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {

struct PanelLine {
    std::string text;
    Style style;
};

// The first section that wants so many takes all the spare rows.
inline constexpr int unbounded_rows = 1000;

struct Section {
    std::string title;
    int least = 0;   // the fewest rows with which it is shown
    int wanted = 0;  // the most rows that it can use
    int rank = 0;    // the section with the lowest gets its rows first
    std::function<void(Canvas&, Box)> draw;
};

// The lines are wrapped. If they do not all fit, it shows the first of them, or with `keep_end` the last.
Section text_section(const Message& title, const std::vector<PanelLine>& lines, int width, int rank,
                     bool keep_end = false);
Section text_section(const Message& title, const std::vector<Message>& lines, int width, int rank,
                     Style style = {});

// Numbered moves, in two columns for two players, ending with the latest or showing the marked one. It takes
// any spare rows.
// `name_of` gets an index into the log, and is asked only for the moves in sight.
using MoveNamer = std::function<Message(std::size_t index)>;
Section moves_section(const std::vector<Ply>& log, MoveNamer name_of, std::optional<std::size_t> marked,
                      const GameKind& kind, const Message& remark, int rank);

struct PlayerCard {
    SidePanel side;
    std::string who;  // "you", "computer (level 3)"
    std::string clock;
    bool to_act = false;
    bool short_of_time = false;
};

// The cards are in the order of play, from that of the seat at the bottom, whose team stands below the
// sections. Those stand in the order given. Where the canvas has lines they are framed, and the frames take a
// column to the left of the box and two to its right.
void draw_panel(Canvas& canvas, Box box, const std::vector<PlayerCard>& cards,
                const std::vector<Section>& sections, const DisplayOptions& display);
void draw_sections(Canvas& canvas, Box box, const std::vector<Section>& sections);

}  // namespace qiguan::tui
