#include <cstddef>
#include <vector>

#include "core/base/text.h"
#include "tui/library/game_list.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"

namespace qiguan::tui {

void Viewer::show_explorer(ExplorerSource source) {
    explorer_.emplace(context(), kind(), source,
                      [this](const Message& damage) { tell(shell(), msg("Library"), {damage}); });
    flash(source == ExplorerSource::masters ? kind().master_games->credit
                                            : msg("The moves of your library's games. L lists those games."));
}

void Viewer::browse_openings(ExplorerSource source) {
    is_scratch_ = true;
    show_explorer(source);
}

void Viewer::add_explorer_bindings(std::vector<KeyBinding>& bindings) {
    if (!kind().master_games) return;
    const bool has_library = !context().is_guest;
    if (!explorer_)
        bindings.push_back({'O', msg("Opening explorer"), [this] { show_explorer(ExplorerSource::masters); },
                            msg("explorer")});
    else if (has_library && explorer_->source() == ExplorerSource::masters)
        bindings.push_back({'O', msg("Explore your library"),
                            [this] { show_explorer(ExplorerSource::library); }, msg("library")});
    else
        bindings.push_back({'O', msg("Hide the explorer"), [this] { explorer_.reset(); }, msg("hide")});
    const auto list = [this] {
        stand_still();
        open_game_list(shell(), {.position = here().game().key()->hash});
    };
    if (has_library) bindings.push_back({'L', msg("Find in the library"), list});
}

bool Viewer::on_explorer_key(const Key& key) {
    constexpr std::size_t numbered_rows = 9;
    const std::size_t row = fold_width(key.character) - U'1';
    if (!explorer_ || row >= numbered_rows) return false;
    explorer_->follow(here().game());
    if (const auto action = explorer_->action(row)) report(try_move(*action));
    return true;
}

void Viewer::add_explorer_sections(std::vector<Section>& sections, const Narrator& narrator, int width,
                                   int rank, int opening_rank) {
    if (!explorer_) return;
    explorer_->follow(here().game());
    if (const Message title = opening_title(here().game().opening()); !title.empty())
        sections.push_back(text_section(msg("Opening"), std::vector{title}, width, opening_rank));
    sections.push_back(explorer_->section(narrator, width, rank));
}

}  // namespace qiguan::tui
