#include "tui/screens/saves.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <string_view>
#include <utility>

#include "tui/link/connect_common.h"
#include "tui/play/narration.h"
#include "tui/play/screen.h"
#include "tui/study/open_record.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

Message describe_time(std::time_t time) {
    constexpr std::time_t day_seconds = std::time_t{24} * 60 * 60;
    const auto local = [](std::time_t moment) {
        std::tm parts{};
        return *localtime_r(&moment, &parts);
    };
    const std::tm then = local(time);
    const auto is_day_of = [&](const std::tm& day) {
        return day.tm_year == then.tm_year && day.tm_yday == then.tm_yday;
    };
    const std::string hour = fmt::format("{:02}:{:02}", then.tm_hour, then.tm_min);
    if (is_day_of(local(std::time(nullptr)))) return msg("today {0}", hour);
    if (is_day_of(local(std::time(nullptr) - day_seconds))) return msg("yesterday {0}", hour);
    return Message::verbatim(
        fmt::format("{}-{:02}-{:02}", then.tm_year + 1900, then.tm_mon + 1, then.tm_mday));
}

Message describe_standing(const SaveSummary& summary) {
    const auto human = lone_human(*summary.kind, summary.config);
    if (!summary.seat) return msg("It is a draw.");
    // It names no colour: in some games only a replay would tell who has which.
    if (!human) return summary.over ? msg("The game is over.") : Message{};
    if (summary.over)
        return summary.kind->team_of(*human) == summary.kind->team_of(*summary.seat) ? msg("You won.")
                                                                                     : msg("You lost.");
    return human == summary.seat ? msg("It is your move.") : msg("It is your opponent's move.");
}

// The first of a game's options is the one that players know it by: the board's size, the mode.
Message describe_game(const SaveSummary& summary) {
    const GameKind& kind = *summary.kind;
    if (kind.options.empty()) return kind.title;
    const std::string_view value = value_of(summary.config.setup.options, kind.options.front().id);
    if (value.empty() || value == "none" || !summary.config.setup.position.empty()) return kind.title;
    return msg("save|{0} {1}", kind.title, kind.options.front().label(value));
}

Message describe_players(const SaveSummary& summary) {
    const auto human = lone_human(*summary.kind, summary.config);
    const Player& opponent = summary.config.players[summary.kind->next_seat(human.value_or(Seat::first))];
    if (human && opponent.type == PlayerType::computer && !opponent.move_time)
        return msg("level {0}", opponent.level);
    return describe_opposition(*summary.kind, summary.config);
}

Message describe_progress(const SaveSummary& summary) {
    if (!summary.over)
        return summary.kind->numbers_pairs ? msg("pairs|move {0}", summary.moves / 2 + 1)
                                           : msg("move {0}", summary.moves + 1);
    if (!summary.seat) return msg("save|drawn");
    const Team winner = summary.kind->team_of(*summary.seat);
    if (const auto human = lone_human(*summary.kind, summary.config))
        return summary.kind->team_of(*human) == winner ? msg("save|won") : msg("save|lost");
    return winner == Team::first ? msg("first side won") : msg("second side won");
}

}  // namespace

Message describe_save(const ListedSave& save) {
    if (!save.summary) return msg("{0} (cannot be read)", save.name);
    const SaveSummary& summary = *save.summary;
    const Message game =
        msg("{0}, {1}, {2}", describe_game(summary), describe_players(summary), describe_progress(summary));
    return save.name.empty() ? game : msg("{0}: {1}", save.name, game);
}

Message describe_save_state(const ListedSave& save) {
    if (!save.summary) return save.summary.error();
    return msg("Saved {0}. {1}", describe_time(save.modified.tv_sec), describe_standing(*save.summary));
}

void resume_save(Shell& shell, const std::string& path) {
    Context& context = shell.context();
    // The lock comes first, so that what is read is the last that its holder wrote.
    SaveFile file = SaveFile::resume(path);
    auto match = load_save(context.catalog, path);
    auto session = match ? session_for(context.loop, *std::move(match), std::move(file)) : match.failure();
    if (!session)
        return tell(shell, msg("This save cannot be opened"),
                    {session.error(), msg("The file has not been changed.")});
    shell.open<PlayScreen>(*std::move(session));
}

SavesScreen::SavesScreen(Shell& shell) : Screen(shell) {
    on_return();
}

void SavesScreen::on_return() {
    if (!std::exchange(is_stale_, false)) return;
    saves_ = list_saves(context().catalog);
    std::ranges::stable_partition(saves_, &ListedSave::is_unfinished);
}

LongMenu::RowAt SavesScreen::rows() {
    return [this](std::size_t index) {
        constexpr int label_width = 54;
        const ListedSave& save = saves_[index];
        const std::string label = shorten(tr(describe_save(save)), label_width);
        const auto resume = [this, path = save.path] {
            is_stale_ = true;
            resume_save(shell(), path);
        };
        return Row{.label = Message::verbatim(label + std::string(label_width - width_of(label), ' ')),
                   .choose = resume,
                   .value = describe_time(save.modified.tv_sec)};
    };
}

void SavesScreen::draw(Canvas& canvas) {
    constexpr int width = 76;
    Frame frame{.title = tr(msg("Saved games"))};
    if (!saves_.empty()) {
        frame.status = tr(describe_save_state(saves_[menu_.index(saves_.size())]));
        frame.keys = {{msg("Up/Down"), msg("choose")},
                      {msg("Enter"), msg("confirm")},
                      {'v', msg("replay")},
                      {msg("Del or d"), msg("delete")}};
    }
    if (!error_.empty()) {
        frame.status = tr(error_);
        frame.status_colour = Foreground::bad;
    }
    frame.keys.emplace_back(msg("Esc"), msg("back"));
    const Box page = draw_frame(canvas, frame);
    const Box room{page.x + (page.width - width) / 2, page.y + 1, width, page.height - 2};
    if (saves_.empty())
        write_wrapped(canvas, room,
                      tr(msg("There are no saved games yet. Every game is saved after every move, and will "
                             "be listed here.")));
    menu_.draw(canvas, room, saves_.size(), rows());
}

// A replay shows everything, so a game with secrets must be over first.
Result<void> SavesScreen::replay(const ListedSave& save) {
    const auto match = load_save(context().catalog, save.path);
    if (!match) return match.failure();
    if (match->has_secrets()) return fail("A game with hidden pieces can be replayed once it is over.");
    replay_record(shell(), *match->player_view(), match->record());
    return {};
}

void SavesScreen::ask_to_delete(std::size_t index) {
    confirm(shell(), msg("Delete \"{0}\" for good?", describe_save(saves_[index])), msg("Delete"),
            [this, index] {
                error_ = delete_save(saves_[index].path).error();
                if (error_.empty()) saves_.erase(saves_.begin() + static_cast<std::ptrdiff_t>(index));
            });
}

void SavesScreen::on_key(const Key& key) {
    error_ = {};
    if (key.leaves()) return close();
    if (saves_.empty() || menu_.on_key(key, saves_.size(), rows())) return;
    const std::size_t index = menu_.index(saves_.size());
    if (key.is('v')) error_ = replay(saves_[index]).error();
    if (key.is('d') || key.is(Key::Code::erase) || key.is(Key::Code::backspace)) ask_to_delete(index);
}

}  // namespace qiguan::tui
