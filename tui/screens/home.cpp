#include "tui/screens/home.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "tui/club/lobby_screen.h"
#include "tui/link/host.h"
#include "tui/link/join.h"
#include "tui/puzzles/puzzle_menu.h"
#include "tui/screens/help.h"
#include "tui/screens/new_game.h"
#include "tui/screens/saves.h"
#include "tui/screens/settings.h"
#include "tui/study/menu.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int home_width = 66;
constexpr int logo_rows = 5;
constexpr int short_logo_rows = 3;

// A Xiangqi palace with the program's name on it. The short one has every other row.
void draw_logo(Canvas& canvas, Spot corner, int rows, const DisplayOptions& display) {
    constexpr std::array<std::string_view, logo_rows> in_ascii{
        R"(  +---+---+---+---+  )", R"(  |   | \ | / |   |  )", R"(  +---+---+---+---+  )",
        R"(  |   | / | \ |   |  )", R"(  +---+---+---+---+  )"};
    constexpr std::array<std::string_view, logo_rows> in_lines{
        "  ┌───┬───┬───┬───┐  ", "  │   │ ╲ │ ╱ │   │  ", "  ├───┼───┼───┼───┤  ", "  │   │ ╱ │ ╲ │   │  ",
        "  └───┴───┴───┴───┘  "};
    const auto& lines = canvas.has_lines() ? in_lines : in_ascii;
    for (int row = 0; row < rows; ++row)
        canvas.write(corner + Spot{0, row}, lines[row * (logo_rows - 1) / (rows - 1)],
                     {Foreground::line, Background::wood});
    const int middle = rows / 2;
    canvas.write(corner + Spot{5, middle}, display.hanzi ? " 棋 " : " Q ",
                 {Foreground::red_army, Background::disc, true});
    canvas.write(corner + Spot{13, middle}, display.hanzi ? in_script(" 馆 ") : " G ",
                 {Foreground::black_army, Background::disc, true});
    canvas.write(corner + Spot{26, middle - 1}, "q i g u a n", {Foreground::accent, Background::none, true});
    canvas.write(corner + Spot{26, middle + 1}, tr(msg("Five board games, one terminal")));
}

// The digits from 5 on are the other entries', so a further game goes by its last word's initial.
char key_of(const GameKind& kind, int place) {
    constexpr int numbered_games = 4;
    return place < numbered_games ? static_cast<char>('1' + place)
                                  : to_lower(split_words(kind.title.english()).back()).front();
}

Message game_value(const GameKind& kind, const DisplayOptions& display) {
    constexpr int hanzi_column = 10;
    if (!display.hanzi || display.chinese) return kind.tagline;
    return Message::verbatim(kind.hanzi + std::string(hanzi_column - width_of(kind.hanzi), ' ') +
                             tr(kind.tagline));
}

}  // namespace

HomeScreen::HomeScreen(Shell& shell) : Screen(shell) {
    on_return();
}

void HomeScreen::on_return() {
    const std::vector<ListedSave> saves = list_saves(context().catalog);
    const auto found = std::ranges::find_if(saves, &ListedSave::is_unfinished);
    const bool had_one = latest_.has_value();
    latest_ = found == saves.end() ? std::nullopt : std::optional(*found);
    unfinished_ = static_cast<int>(std::ranges::count_if(saves, &ListedSave::is_unfinished));
    if (had_one != latest_.has_value()) menu_.select(0);
}

Row HomeScreen::continue_row(const ListedSave& save) {
    return {.label = msg("Continue"),
            .choose = [this, path = save.path] { resume_save(shell(), path); },
            .value = Message::verbatim(tr(describe_save(save))),
            .help = describe_save_state(save)};
}

// It names the other language in that language, for someone who cannot read this one.
Row HomeScreen::language_row() {
    const DisplayOptions display = context().display();
    return {.label = Message::verbatim(display.chinese   ? "English"
                                       : display.unicode ? "中文"
                                                         : "Chinese"),
            .choose =
                [this, chinese = display.chinese] {
                    if (const auto saved = shell().change_setting("language", chinese ? "en" : "zh"); !saved)
                        tell(shell(), msg("Settings"), {saved.error()});
                },
            .key = '9',
            .help = msg("Change the language.")};
}

Rows HomeScreen::rows() {
    Rows rows;
    if (latest_) rows.push_back(continue_row(*latest_));
    int place = 0;
    for (const GameKind* kind : context().catalog)
        rows.push_back({.label = kind->title,
                        .choose = [this, kind] { open_new_game(shell(), *kind); },
                        .key = key_of(*kind, place++),
                        .value = game_value(*kind, context().display()),
                        .help = msg("Start a new game, or learn how to play."),
                        .gap_above = latest_ && kind == context().catalog.front()});
    rows.push_back({.label = msg("Puzzles"),
                    .choose = [this] { open_puzzles(shell()); },
                    .key = 'p',
                    .value = msg("mates, life and death, endings"),
                    .help = msg("Five minutes a day: rated puzzles, a daily one, and your own mistakes."),
                    .gap_above = true});
    rows.push_back({.label = msg("Study"),
                    .choose = [this] { open_study(shell()); },
                    .key = 's',
                    .value = msg("records, positions, your results"),
                    .help = msg("Open a record, review a game, or set up a position.")});
    rows.push_back({.label = msg("Host a game"),
                    .choose = [this] { open_host(shell()); },
                    .key = '5',
                    .value = msg("Bluetooth, network or this machine"),
                    .help = msg("Open a game for a friend at another keyboard.")});
    rows.push_back({.label = msg("Join a game"),
                    .choose = [this] { open_join(shell()); },
                    .key = '6',
                    .help = msg("Find a game that a friend is hosting.")});
    if (const auto club = club_row(shell())) rows.push_back(*club);
    rows.push_back({.label = msg("Saved games"),
                    .choose = [this] { shell().open<SavesScreen>(); },
                    .key = '7',
                    .value = unfinished_ > 0 ? msg("{0} unfinished", unfinished_) : Message{},
                    .help = msg("Every game is saved after every move.")});
    rows.push_back({.label = msg("Settings"),
                    .choose = [this] { open_settings(shell()); },
                    .key = '8',
                    .value = msg("pieces, colours, sound"),
                    .help = msg("Settings are saved as you change them.")});
    rows.push_back(language_row());
    rows.push_back({.label = msg("Help"),
                    .choose = [this] { open_help(shell(), nullptr); },
                    .key = '?',
                    .value = msg("keys, rules, about"),
                    .help = msg("The keys, and the rules of every game.")});
    return rows;
}

void HomeScreen::draw(Canvas& canvas) {
    const Size size = canvas.size();
    const Rows all = rows();
    const int left = (size.width - home_width) / 2;
    const int room = size.height - 2 - Menu::size_of(all).height - 1;
    const int logo_height = room < logo_rows ? short_logo_rows : logo_rows;
    const int top = std::max(room - logo_height, 0) / 2;
    draw_logo(canvas, {left + 3, top}, logo_height, context().display());
    const int menu_top = top + logo_height + 1;
    menu_.draw(canvas, {left, menu_top, home_width, size.height - 2 - menu_top}, all);

    const Box line{(size.width - smallest_window.width) / 2 + 1, size.height - 2, smallest_window.width - 2,
                   1};
    draw_status(canvas, line, {.status = tr(menu_.selected(all)->help)});
    draw_keys(canvas, {line.x, line.y + 1, line.width, 1},
              {{msg("Up/Down"), msg("choose")},
               {msg("Enter"), msg("open")},
               {'?', msg("help")},
               {'q', msg("quit")}});
}

void HomeScreen::on_key(const Key& key) {
    if (menu_.on_key(key, rows())) return;
    if (key.is('q')) close();
    // An input method may swallow the q.
    if (key.is(Key::Code::escape)) confirm(shell(), msg("Leave qiguan?"), msg("Quit"), [this] { close(); });
}

}  // namespace qiguan::tui
