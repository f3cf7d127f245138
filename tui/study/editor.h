// Sets up any position, piece by piece or from its text, to analyse it or to play from it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/match/seat_view.h"
#include "core/study/tree_cursor.h"
#include "tui/study/study_screen.h"
#include "tui/widgets/panel.h"

namespace qiguan::tui {

class Editor final : public StudyScreen {
public:
    // An empty position is the usual start.
    Editor(Shell& shell, const GameKind& kind, const Setup& setup);

    void draw(Canvas& canvas) override;

private:
    std::vector<KeyBinding> bindings() override;
    bool on_own_key(const Key& key) override;
    std::vector<KeyHint> own_key_help() const override;

    const std::vector<Piece>& palette() const { return kind().editor.palette; }
    // Refused if the position is illegal.
    Result<TreeCursor> position() const { return TreeCursor::open(kind(), Record{setup_}); }
    Message piece_name(const Piece& piece) const;
    Result<void> load(const Setup& setup);
    void put(Point point, const std::optional<Piece>& piece);
    void recompose();
    void analyse();
    void ask_position();
    void open_palette();
    void open_options();
    void change_option(const std::string& id, const std::string& value);
    Section palette_section(int width);

    Setup setup_;  // its position is the board's, legal or not
    Scene scene_;
    Seat turn_ = Seat::first;
    std::size_t brush_ = 0;
    std::vector<Box> palette_boxes_;
};

// The set-up in which the game takes a position's text: with these options if it can, or else with one of
// them changed, since a text may have a board of another size.
Result<Setup> setup_for_text(const GameKind& kind, const Options& options, std::string_view text);

}  // namespace qiguan::tui
