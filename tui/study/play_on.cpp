#include "tui/study/play_on.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/session/local_session.h"
#include "core/storage/player_stats.h"
#include "tui/play/move_numbers.h"
#include "tui/play/screen.h"
#include "tui/screens/new_game.h"

namespace qiguan::tui {
namespace {

class PlayOnForm final : public GameForm {
public:
    PlayOnForm(Shell& shell, const SeatView& reached, Record record)
        : GameForm(shell, reached.kind()),
          record_(std::move(record)),
          last_move_(reached.move_count() == 0 ? Message{} : MoveNumbers(reached).name(reached.move_count())),
          turn_(reached.status().turn),
          own_(turn_),
          sides_(reached.board().scene({}).sides) {}

private:
    Message title() const override { return msg("{0}  play on from here", kind().title); }

    std::vector<Message> introduction() const override {
        return {last_move_.empty()
                    ? msg("A new game starts from this position, with {0} to move.", sides_[turn_].name)
                    : msg("A new game starts after {0}, with {1} to move.", last_move_, sides_[turn_].name)};
    }

    Rows rows() override {
        return {{.label = msg("Start the game"),
                 .choose = [this] { start(); },
                 .help = msg("Press Enter to play, or go down to change something.")},
                {.label = msg("You play"),
                 .value = sides_[own_].name,
                 .help = msg("The computer takes the other side."),
                 .adjust = [this](int /*step*/) { own_ = kind().next_seat(own_); },
                 .gap_above = true},
                form_row("level")};
    }

    // A club's guest has neither saves nor results.
    Result<std::unique_ptr<Session>> start_unsaved(MatchConfig config) {
        auto match = to_match(kind(), record_, record_.tree.line_end(), std::move(config));
        if (!match) return match.failure();
        match->record_assistance(&Assistance::head_start);
        return std::make_unique<LocalSession>(context().loop, *std::move(match), SaveFile::nowhere());
    }

    void start() {
        MatchConfig config{.seed = fresh_seed()};
        for (const Seat seat : kind().seats())
            config.players[seat] = {PlayerType::computer, "", kind().engines.front().id,
                                    parse_int(chosen("level")).value_or(lowest_level)};
        config.players[own_] = {.name = std::string(context().settings.get("name"))};
        auto session = context().is_guest
                           ? start_unsaved(std::move(config))
                           : LocalSession::start(context().loop, kind(), record_, std::move(config));
        if (!session) return report(session.failure());
        close();
        shell().open<PlayScreen>(*std::move(session));
    }

    Record record_;
    Message last_move_;
    Seat turn_;
    Seat own_;
    PerSeat<SidePanel> sides_;
};

}  // namespace

Result<void> offer_play_on(Shell& shell, const TreeCursor& reached) {
    if (reached.here().over()) return fail("The game is over here. Go back a move or more.");
    auto record = reached.record_so_far();
    if (!record) return record.failure();
    shell.open<PlayOnForm>(reached.here(), *std::move(record));
    return {};
}

}  // namespace qiguan::tui
