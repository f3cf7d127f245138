// Asks a terminal what it can draw, and reads its answers.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tui/terminal/geometry.h"

namespace qiguan::tui {

enum class Graphics : std::uint8_t { none, sixel, kitty };

struct TerminalFeatures {
    // Whether round stones, and box characters, are one cell wide. Nothing until the terminal has said.
    std::optional<bool> narrow_stones;
    std::optional<bool> narrow_lines;
    Graphics graphics = Graphics::none;
    int sixel_colours = 256;
    Size cell;  // in pixels; zero if it is not known

    bool operator==(const TerminalFeatures&) const = default;
};

// Each round of questions ends with one that every terminal answers, so that silence on the others is a no.
class Probe {
public:
    // These write on the screen, which must be cleared afterwards.
    std::string ask_all(bool about_graphics);
    std::string ask_cell_size();
    // An escape sequence that is no key, without its first ESC and any terminator: "[?62;4c".
    void take(std::string_view sequence);

    const TerminalFeatures& features() const { return features_; }
    bool was_asked() const { return asked_at_.has_value(); }
    bool has_answered() const { return has_answered_; }
    bool is_waiting() const { return open_rounds_ > 0; }
    // Whether the rest of the answers is likely to come at any moment.
    bool expects_answer() const;

private:
    std::string end_round();

    TerminalFeatures features_;
    std::optional<std::chrono::steady_clock::time_point> asked_at_;
    int open_rounds_ = 0;
    bool has_answered_ = false;
    bool allows_graphics_ = false;
};

// The numbers of a control sequence, from "62;4". One that is missing or malformed is 0.
std::vector<int> sequence_parameters(std::string_view text);

}  // namespace qiguan::tui
