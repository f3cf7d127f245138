#include "tui/club/seek_form.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/storage/settings.h"
#include "tui/club/seek_flags.h"
#include "tui/screens/new_game.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

class SeekForm final : public GameForm {
public:
    SeekForm(Shell& shell, const GameKind& kind, Lobby& lobby, const std::string& opponent)
        : GameForm(shell, kind), lobby_(lobby), others_(kind.seats().size() - 1, "anyone") {
        if (!opponent.empty()) others_.front() = opponent;
    }

private:
    Message title() const override { return msg("{0}  seek a game", kind().title); }

    Rows rows() override {
        Rows rows{{.label = msg("Post the seek"),
                   .choose = [this] { post(); },
                   .help = msg("The game starts as soon as every seat is taken.")}};
        for (std::size_t index = 0; index < others_.size(); ++index) rows.push_back(other_row(index));
        rows[1].gap_above = true;
        if (std::ranges::count(others_, "computer") > 0)
            rows.push_back(form_row("level"));
        else
            rows.push_back(
                choice_row(switch_option("rated", msg("Rated"),
                                         msg("A rated game counts for the ladder, and has no hints."), true),
                           rated_));
        rows.push_back(choice_row(side_option(), side_));
        rows.push_back(choice_row(pace_option(), days_));
        Rows rules = rule_rows();
        rows.insert(rows.end(), rules.begin() + (days_ == "0" ? 0 : 1),
                    rules.end());  // the first is the clock
        return rows;
    }

    static Row choice_row(const Option& option, std::string& value) {
        return option_row(option, value, [&value](const std::string& chosen) { value = chosen; });
    }

    // The seats follow the member's own in the order of play, so the teams alternate.
    Row other_row(std::size_t index) {
        Option option{.title = index % 2 == 0 ? msg("Opponent") : msg("Partner"),
                      .help = msg("Press Enter to name any member, here or not."),
                      .values = {{"anyone", msg("anyone")}, {"computer", msg("the computer")}}};
        for (const club::Visitor& visitor : lobby_.visitors())
            if (visitor.name != lobby_.client().name())
                option.values.push_back({visitor.name, Message::verbatim(visitor.name)});
        Row row = choice_row(option, others_[index]);
        row.choose = [this, index, title = option.title] {
            ask_text(shell(), title, msg("A member's name. A guest's starts with +."), "",
                     [this, index](const std::string& typed) {
                         if (!trim(typed).empty()) others_[index] = printable(trim(typed));
                         return Result<void>();
                     });
        };
        return row;
    }

    Option side_option() const {
        Option option{.title = msg("You play"),
                      .help = msg("A rematch swaps the sides."),
                      .values = {{"random", msg("by lot")}}};
        for (const Seat seat : kind().seats())
            option.values.push_back({std::string(seat_id(seat)), kind().name_of(seat)});
        return option;
    }

    static Option pace_option() {
        Option option{.title = msg("Pace"),
                      .help = msg("In a slow game you may leave, and come back for your next move."),
                      .values = {{"0", msg("live")}, {"1", msg("a day a move")}}};
        for (const int days : {3, 7, 14})
            option.values.push_back({std::to_string(days), msg("{0} days a move", days)});
        return option;
    }

    void post() {
        const MatchConfig config = chosen_config();
        const int days = parse_int(days_).value_or(0);
        club::Seek seek{.terms = {.game = kind().id,
                                  .options = config.setup.options,
                                  .clock = days > 0       ? club::clock_of_days(days)
                                           : config.clock ? write_time_control(*config.clock)
                                                          : "",
                                  .rated = rated_ == "on"},
                        .side = seat_from_id(side_, kind().seats()),
                        .places = std::vector<club::Place>(1)};
        for (const std::string& other : others_)
            seek.places.push_back(place_named(other, parse_int(chosen("level")).value_or(lowest_level)));
        if (const auto posted = lobby_.post(seek); !posted) return report(posted);
        close();
    }

    Lobby& lobby_;
    std::vector<std::string> others_;  // as place_named takes them
    std::string rated_ = "on";
    std::string side_ = "random";
    std::string days_ = "0";
};

}  // namespace

void open_seek_form(Shell& shell, Lobby& lobby, const std::string& opponent) {
    Question games{.title = opponent.empty() ? msg("Seek a game") : msg("Challenge")};
    for (const GameKind* kind : shell.context().catalog)
        games.answers.push_back(
            {kind->title, [&shell, &lobby, kind, opponent] { shell.open<SeekForm>(*kind, lobby, opponent); },
             static_cast<char>('1' + games.answers.size())});
    ask(shell, std::move(games));
}

}  // namespace qiguan::tui
