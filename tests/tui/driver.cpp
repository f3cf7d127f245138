#include "tests/tui/driver.h"

#include <chrono>
#include <cstdlib>
#include <memory>
#include <utility>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/os/files.h"
#include "core/session/local_session.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tui/play/screen.h"
#include "tui/preferences.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

// Hanzi, their punctuation and the full-width forms are wide everywhere. Most else beyond ASCII is wide
// on some terminals and narrow on others.
bool has_certain_width(char32_t character) {
    return character < 0x7f || (character >= 0x3000 && character <= 0x9fff && width_of(character) == 2) ||
           (character >= 0xff01 && character <= 0xff5e);
}

}  // namespace

std::vector<Display> all_displays() {
    return {{{80, 23}, "en"},        {{80, 23}, "zh", true, terminal_with_lines},
            {{80, 24}, "en", false}, {{80, 24}, "en", true, terminal_with_pictures},
            {{80, 24}, "zh"},        {{200, 60}, "en", true, terminal_with_lines},
            {{200, 60}, "zh"}};
}

Driver::Driver(const Display& display)
    : size_(display.size),
      settings_(config_folder() + "/config", all_settings(catalog())),
      context_{loop_,
               settings_,
               catalog(),
               {{"xiangqi", xiangqi_geometry},
                {"go", go_geometry},
                {"othello", othello_geometry},
                {"junqi", junqi_geometry},
                {"junqi4", junqi4_geometry}},
               {.colours = 256, .utf8 = display.utf8, .terminal = display.terminal}},
      shell_(context_, [] {}) {
    // This is refused as an address, so that not even random keys can start a download from the internet.
    setenv("QIGUAN_MIRROR", "none", 1);
    testing::must(shell_.change_setting("sound.effects", "off"));
    testing::must(shell_.change_setting("language", display.language));
}

Driver::~Driver() {
    set_language(Language::english);
}

void Driver::play(std::string_view game, const Setup& setup, PerSeat<bool> computer, std::string_view moves) {
    MatchConfig config{.setup = setup, .seed = 1};
    for (const Seat seat : all_seats)
        if (computer[seat]) config.players[seat] = {.type = PlayerType::computer, .level = lowest_level};
    Match match = testing::must(Match::start(*testing::must(find_game(catalog(), game)), config));
    testing::must(play_moves(match, moves));
    shell_.open<PlayScreen>(std::make_unique<LocalSession>(loop_, std::move(match), SaveFile()));
    settle();
}

void Driver::press(const Key& key) {
    screen();
    shell_.on_key(key);
    settle();
}

void Driver::type(std::string_view text) {
    for (const char32_t character : to_code_points(text))
        press(character == U'\n'   ? Key{Key::Code::enter}
              : character == U'\t' ? Key{Key::Code::tab}
                                   : Key::typed(character));
}

void Driver::click(std::string_view text) {
    const Canvas canvas = shell_.draw(size_);
    for (int y = 0; y < size_.height; ++y)
        if (const std::string row = canvas.row(y); row.find(text) != std::string::npos)
            return press({Key::Code::click, 0, {width_of(row.substr(0, row.find(text))), y}});
    FAIL("nothing to click reads \"" << text << "\" on\n" << canvas.text());
}

void Driver::settle() {
    const auto wake = loop_.after(Milliseconds{0}, [] {});
    loop_.run_once();
    shell_.draw(size_);
}

void Driver::wait_until(const std::function<bool()>& done) {
    bool gave_up = false;
    const auto deadline = loop_.after(std::chrono::minutes(1), [&gave_up] { gave_up = true; });
    loop_.run_until([&] { return gave_up || done(); });
    if (gave_up) FAIL("waited in vain at\n" << screen());
}

void Driver::wait_for(std::string_view text) {
    wait_until([&] { return shows(text); });
}

std::string Driver::screen() {
    const Canvas canvas = shell_.draw(size_);
    std::string text = canvas.text();
    if (!size_.holds(smallest_window)) return text;
    if (!canvas.overflows().empty())
        FAIL("\"" << canvas.overflows().front() << "\" overflows its place on\n" << text);
    const bool unicode = context_.display().unicode;
    for (const char32_t character : to_code_points(text))
        if (!(canvas.has_lines() && character >= U'─' && character <= U'◿') &&
            (unicode ? !has_certain_width(character) : character >= 0x7f) &&
            allowed_.find(character) == std::u32string::npos)
            FAIL("\"" << to_utf8({&character, 1}) << "\" cannot be shown safely on\n" << text);
    return text;
}

}  // namespace qiguan::tui
