#include "tui/screens/new_game.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/session/local_session.h"
#include "core/storage/engine_settings.h"
#include "core/storage/player_stats.h"
#include "core/study/progress.h"
#include "tui/coach/lesson.h"
#include "tui/play/screen.h"
#include "tui/preferences.h"
#include "tui/screens/engines.h"
#include "tui/screens/help.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

class NewGameScreen final : public GameForm {
public:
    using GameForm::GameForm;

private:
    Message title() const override { return msg("{0}  new game", kind().title); }

    Rows rows() override {
        const std::string opponent = chosen("opponent");
        Rows rows{{.label = msg("Start the game"),
                   .choose = [this] { start(); },
                   .help = msg("Press Enter to play, or go down to change something.")}};
        rows.push_back(form_row("opponent"));
        rows.back().gap_above = true;
        if (opponent == "mixed")
            for (const Seat seat : kind().seats()) rows.push_back(form_row(seat_id(seat)));
        if (opponent != "human") rows.push_back(form_row("level"));
        if (opponent != "human" && chosen_engine() == kind().engines.front().id)
            rows.back().value = with_strength(rows.back().value);
        if (opponent == "computer" && suggested_ && suggested_ != chosen_level())
            rows.front().help = rows.back().help = msg("Your results suggest level {0}.", *suggested_);
        if (opponent != "human") rows.push_back(engine_row());
        if (opponent == "computer") rows.push_back(form_row("side"));
        if (opponent == "computer") rows.push_back(setting_row(*context().settings.find("teaching")));
        for (Row& row : rule_rows()) rows.push_back(std::move(row));

        if (kind().lesson)
            rows.push_back({.label = msg("First lesson"),
                            .choose = [this] { shell().open<LessonScreen>(kind()); },
                            .help = msg("New to this game? Learn it on the board in a few minutes."),
                            .gap_above = true});
        rows.push_back({.label = msg("How to play"),
                        .choose = [this] { open_rules(shell(), kind()); },
                        .help = msg("Read how the game is played.")});
        return rows;
    }

    int chosen_level() const { return parse_int(chosen("level")).value_or(lowest_level); }

    Message with_strength(const Message& level) const {
        const int rating = rating_of_level(kind(), chosen_level());
        const auto rank_of = kind().coach.rank_of_level;
        const auto rank = rank_of
                              ? rank_of(chosen_level(), chosen_options(), context().engine_options(kind()))
                              : std::nullopt;
        return rank ? msg("{0}, {1}, rated {2}", level, *rank, rating) : msg("{0}, rated {1}", level, rating);
    }

    std::string chosen_engine() const {
        const bool exists =
            std::ranges::count(engine_names(context().settings, kind()), chosen("engine")) > 0;
        return exists ? chosen("engine") : kind().engines.front().id;
    }

    Row engine_row() {
        const Option option = engine_choice(context(), kind(), new_game_prefix(kind()) + ".engine");
        Row row = option_row(option, chosen_engine(), [this, key = option.id](const std::string& name) {
            report(shell().change_setting(key, name));
        });
        const auto built_in = find_engine(kind(), chosen_engine());
        row.help = built_in
                       ? (*built_in)->description
                       : msg("An outside engine plays its best at every level. The level sets its time.");
        return row;
    }

    void start() {
        MatchConfig config = chosen_config();
        const Seat own = chosen_seat();
        const std::string opponent = chosen("opponent");
        const Player computer{PlayerType::computer, "", chosen_engine(), chosen_level()};
        for (const Seat seat : kind().seats())
            if ((opponent == "mixed" ? chosen(seat_id(seat)) : opponent) != "human")
                config.players[seat] = computer;
        if (opponent == "computer")
            config.players[own] = {.name = std::string(context().settings.get("name"))};

        auto session = LocalSession::start(context().loop, kind(), {config.setup}, config);
        if (!session) return tell(shell(), msg("This game cannot start"), {session.error()});
        close();
        shell().open<PlayScreen>(*std::move(session));
    }

    std::optional<int> suggested_ = suggested_level(read_results(kind()));
};

}  // namespace

std::string GameForm::chosen(std::string_view id) const {
    return std::string(context().settings.get(new_game_prefix(kind_) + "." + std::string(id)));
}

Row GameForm::form_row(std::string_view id) {
    return setting_row(*context().settings.find(new_game_prefix(kind_) + "." + std::string(id)));
}

Options GameForm::chosen_options() const {
    return context().settings.group(new_game_prefix(kind_), kind_.options);
}

Rows GameForm::rule_rows() {
    Rows rows{form_row("clock")};
    for (const Option& option : kind_.options) {
        if (option.applies && !option.applies(chosen_options())) continue;
        rows.push_back(form_row(option.id));
        if (option.label_among) rows.back().value = option.label_among(chosen_options());
    }
    if (rows.size() > 1) rows[1].gap_above = true;
    return rows;
}

MatchConfig GameForm::chosen_config() const {
    MatchConfig config{.setup = {.options = chosen_options(), .deal = fresh_seed()}, .seed = fresh_seed()};
    if (const auto clock = read_time_control(chosen("clock"))) config.clock = *clock;
    return config;
}

Seat GameForm::chosen_seat() const {
    return seat_from_id(chosen("side"), kind_.seats()).value_or(Random(fresh_seed()).pick(kind_.seats()));
}

void open_new_game(Shell& shell, const GameKind& kind) {
    shell.open<NewGameScreen>(kind);
}

}  // namespace qiguan::tui
