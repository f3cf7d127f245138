#include "tui/screens/engine_page.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/engines/outside_engine.h"
#include "core/session/engine_runner.h"
#include "core/storage/engine_settings.h"
#include "tui/preferences.h"
#include "tui/widgets/menu_screen.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

constexpr Milliseconds test_time{500};

// An engine's word for an option becomes part of a key in the settings.
bool suits_a_key(const std::string& name) {
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '='; };
    return !name.empty() && std::ranges::all_of(name, is_plain);
}

class EnginePage final : public MenuScreen {
public:
    EnginePage(Shell& shell, const GameKind& kind, std::string name)
        : MenuScreen(shell), kind_(kind), name_(std::move(name)), key_(engine_key(kind, name_)) {
        test();
    }

private:
    Message title() const override { return msg("{0}  engine {1}", kind_.title, name_); }
    std::vector<Message> introduction() const override { return {verdict_}; }

    Rows rows() override {
        Rows rows{{.label = msg("Test again"),
                   .choose = [this] { test(); },
                   .help = msg("Starts it with these settings, and asks it for a first move.")}};
        const bool is_default = default_engine(context().settings, kind_) == name_;
        Option chosen = switch_option({}, msg("Default engine"),
                                      context().settings.find(default_engine_key(kind_))->help, false);
        rows.push_back(option_row(chosen, is_default ? "on" : "off", [this](const std::string& value) {
            report(make_default_engine(context().settings, kind_,
                                       value == "on" ? name_ : kind_.engines.front().id));
        }));
        for (const std::string& key : {key_, key_ + ".threads", key_ + ".hash", key_ + ".patience"})
            rows.push_back(setting_row(own_setting(key)));
        rows[2].value = Message::verbatim(excerpt(context().settings.get(key_)));
        rows.push_back(
            {.label = msg("Remove"),
             .choose =
                 [this] { confirm(shell(), msg("Remove {0}?", name_), msg("Remove"), [this] { remove(); }); },
             .help = msg("Takes it off the list. The program itself stays where it is.")});
        if (!identity_.options.empty()) rows.push_back({.label = msg("Its own options"), .gap_above = true});
        for (const EngineIdentity::Setting& option : identity_.options)
            rows.push_back(own_option_row(option));
        return rows;
    }

    Option own_setting(const std::string& key) const {
        Option option = *context().settings.find(key);
        option.id = key;
        return option;
    }

    Row own_option_row(const EngineIdentity::Setting& told) {
        if (!suits_a_key(told.name)) return {.label = Message::verbatim(excerpt(told.name))};
        Option option = own_setting(key_ + ".option." + to_lower(told.name));
        option.title = Message::verbatim(excerpt(told.name));
        option.help = told.choices.empty()
                          ? msg("Leave it empty for the engine's default.")
                          : msg("{0}. Leave it empty for the engine's default.", excerpt(told.choices));
        Row row = setting_row(option);
        const std::string_view chosen = context().settings.get(option.id);
        if (!chosen.empty())
            row.value = Message::verbatim(excerpt(chosen));
        else if (!told.value.empty())
            row.value = msg("({0})", excerpt(told.value));
        return row;
    }

    void test() {
        runner_.reset();
        const std::vector<OutsideEngineConfig> own = own_engines(context().settings, kind_);
        const auto config = std::ranges::find(own, name_, &OutsideEngineConfig::name);
        if (config == own.end()) {
            verdict_ = read_outside_engine(kind_, context().settings.get(key_)).error();
            return;
        }
        auto engine = std::make_unique<OutsideEngine>(*config, kind_.engines.front().create({}));
        OutsideEngine& outside = *engine;
        runner_.emplace(context().loop, std::move(engine));
        verdict_ = msg("Starting {0}...", name_);
        const auto game = *new_game(kind_, {});
        runner_->start(*game, game->status().turn,
                       {.move_time = test_time, .threads = context().threads(), .analysing = true},
                       [this, &outside](const Result<Analysis>& analysis) {
                           identity_ = outside.identity().value_or(identity_);
                           const std::string name = identity_.name.empty() ? name_ : excerpt(identity_.name);
                           verdict_ = !analysis          ? analysis.error()
                                      : analysis->scored ? msg("{0} works. It would open with {1}.", name,
                                                               analysis->lines[0].actions[0])
                                                         : msg("{0} works. It would open with {1}. It gives "
                                                               "no scores, so it cannot review games.",
                                                               name, analysis->lines[0].actions[0]);
                       });
    }

    void remove() {
        Settings& settings = context().settings;
        for (const std::string& key : {default_engine_key(kind_), new_game_prefix(kind_) + ".engine"})
            if (settings.get(key) == name_) (void)settings.remove(key);
        const auto removed = settings.remove(key_);
        report(removed);
        if (removed) close();
    }

    const GameKind& kind_;
    std::string name_;
    std::string key_;
    Message verdict_;
    EngineIdentity identity_;
    std::optional<EngineRunner> runner_;
};

}  // namespace

void open_engine_page(Shell& shell, const GameKind& kind, const std::string& name) {
    shell.open<EnginePage>(kind, name);
}

Result<void> make_default_engine(Settings& settings, const GameKind& kind, const std::string& name) {
    const auto set = settings.set(default_engine_key(kind), name);
    return set ? settings.set(new_game_prefix(kind) + ".engine", name) : set;
}

}  // namespace qiguan::tui
