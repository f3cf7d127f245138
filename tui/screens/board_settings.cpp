#include "tui/screens/board_settings.h"

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "tui/preferences.h"
#include "tui/widgets/preview_screen.h"

namespace qiguan::tui {
namespace {

// A few moves into a game, so that there are pieces and a last move to see.
Scene sample_scene(const GameKind& kind) {
    constexpr int sample_actions = 14;
    const auto game = new_game(kind, {});
    Random random(1);
    for (int action = 0; action < sample_actions; ++action) {
        const Seat seat = next_to_act((*game)->status());
        const std::vector<Choice> choices = (*game)->choices(seat);
        if (choices.empty() || !referee_apply(**game, seat, random.pick(choices).action)) break;
    }
    return (*game)->scene({});
}

class BoardSettingsScreen final : public PreviewScreen {
public:
    explicit BoardSettingsScreen(Shell& shell) : PreviewScreen(shell), scene_(sample_scene(kind())) {}

private:
    const GameKind& kind() const { return *context().catalog[game_]; }
    Message title() const override { return msg("Settings  {0}", msg("Boards")); }

    Rows rows() override {
        Rows rows;
        for (const Option& option : board_settings()) rows.push_back(setting_row(option));
        rows.push_back({.label = msg("boards|Preview"),
                        .value = kind().title,
                        .help = msg("The game whose board is shown here."),
                        .adjust =
                            [this](int step) {
                                const std::size_t count = context().catalog.size();
                                game_ = (game_ + count + step) % count;
                                scene_ = sample_scene(kind());
                            },
                        .gap_above = true});
        return rows;
    }

    // Why the board is not what was asked for, or might be better.
    Message limitation() const {
        const Capabilities& capabilities = context().capabilities;
        const std::string_view wanted = context().settings.get("boards");
        const Look look = context().display().look;
        if (look == Look::pictures) return missing_font();
        if (wanted == "ascii" || (wanted == "lines" && look == Look::lines)) return {};
        if (context().settings.is_on("ascii")) return msg("\"ASCII only\" is on.");
        if (!capabilities.utf8) return msg("Pictures and lines need a UTF-8 locale.");
        if (wanted == "lines") return msg("This terminal draws lines two cells wide.");
        if (capabilities.terminal.graphics == Graphics::none)
            return msg("Pictures need a terminal with kitty graphics or sixel, outside tmux and screen.");
        return context().settings.is_on("colour") ? Message{} : msg("Pictures need colour.");
    }

    Preview preview() override {
        Preview shown{kind(), scene_, {.cursor = Point{scene_.width / 2, scene_.height / 2}}};
        if (const Message note = limitation(); !note.empty()) shown.notes.push_back(note);
        return shown;
    }

    std::size_t game_ = 0;
    Scene scene_;
};

}  // namespace

void open_board_settings(Shell& shell) {
    shell.open<BoardSettingsScreen>();
}

}  // namespace qiguan::tui
