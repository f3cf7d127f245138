#include "tui/terminal/probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "core/base/text.h"

namespace qiguan::tui {
namespace {

// Counted from 1. A cursor report from the first row would look the same as Shift-F3.
constexpr int stone_probe_row = 2;
constexpr int line_probe_row = 3;

constexpr std::string_view kitty_query = "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\";
constexpr std::string_view kitty_answer = "_Gi=31;OK";
constexpr std::string_view sixel_colours_query = "\033[?1;1;0S";
constexpr std::string_view cell_size_query = "\033[16t";
constexpr std::string_view terminal_type_query = "\033[>c";
constexpr std::string_view attributes_query = "\033[c";

constexpr int sixel_attribute = 4;
constexpr int screen_type = 'S';
constexpr int tmux_type = 'T';
constexpr std::chrono::seconds slowest_answer{5};

std::string width_query(int row, std::string_view character) {
    return fmt::format("\033[{};1H{}\033[6n", row, character);
}

}  // namespace

std::vector<int> sequence_parameters(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view part : split(text, ';')) numbers.push_back(parse_int(part).value_or(0));
    return numbers;
}

std::string Probe::end_round() {
    ++open_rounds_;
    asked_at_ = std::chrono::steady_clock::now();
    return std::string(attributes_query);
}

std::string Probe::ask_all(bool about_graphics) {
    allows_graphics_ = about_graphics;
    std::string questions = width_query(stone_probe_row, "●") + width_query(line_probe_row, "┼");
    if (about_graphics)
        for (const auto query : {terminal_type_query, kitty_query, sixel_colours_query, cell_size_query})
            questions += query;
    return questions + end_round();
}

std::string Probe::ask_cell_size() {
    return std::string(cell_size_query) + end_round();
}

bool Probe::expects_answer() const {
    return is_waiting() && std::chrono::steady_clock::now() - *asked_at_ < slowest_answer;
}

void Probe::take(std::string_view sequence) {
    if (sequence == kitty_answer && allows_graphics_) features_.graphics = Graphics::kitty;
    if (!is_waiting() || sequence.size() < 3 || sequence.front() != '[') return;

    const char prefix = sequence[1] == '?' || sequence[1] == '>' ? sequence[1] : ' ';
    const char command = sequence.back();
    sequence.remove_suffix(1);
    std::vector<int> numbers = sequence_parameters(sequence.substr(prefix == ' ' ? 1 : 2));
    numbers.resize(std::max<std::size_t>(numbers.size(), 3));

    if (command == 'R' && numbers[0] == stone_probe_row) {
        features_.narrow_stones = numbers[1] == 2;
    } else if (command == 'R' && numbers[0] == line_probe_row) {
        features_.narrow_lines = numbers[1] == 2;
    } else if (command == 't' && numbers[0] == 6) {
        features_.cell = {numbers[2], numbers[1]};
    } else if (command == 'S' && prefix == '?') {
        if (numbers[0] == 1 && numbers[1] == 0) features_.sixel_colours = numbers[2];
    } else if (command == 'c' && prefix == '>') {
        // A multiplexer may claim sixel whatever the terminal around it can do.
        if (numbers[0] == tmux_type || numbers[0] == screen_type) allows_graphics_ = false;
    } else if (command == 'c' && prefix == '?') {
        --open_rounds_;
        const bool has_sixel =
            std::find(numbers.begin() + 1, numbers.end(), sixel_attribute) != numbers.end();
        if (has_sixel && allows_graphics_ && features_.graphics == Graphics::none)
            features_.graphics = Graphics::sixel;
    } else {
        return;
    }
    has_answered_ = true;
}

}  // namespace qiguan::tui
