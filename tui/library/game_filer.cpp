#include "tui/library/game_filer.h"

#include <ctime>
#include <stop_token>
#include <utility>

namespace qiguan::tui {

void GameFiler::follow(const Session& session) {
    if (!belongs_in_library(session.view())) {
        is_filed_ = false;
        return;
    }
    auto record = is_filed_ ? Failure{} : session.record();
    if (!record) return;
    is_filed_ = true;
    task_.start(
        [&kind = session.view().kind(), record = *std::move(record)](const Library& library,
                                                                     const std::stop_token& /*stop*/) {
            const auto game = prepare_game(kind, record, std::time(nullptr));
            return game ? library.add({&*game, 1}) : game.failure();
        },
        [this](const Result<std::size_t>& added) {
            if (!added) say_(msg("The game could not be added to your library. {0}", added.error()));
        });
}

}  // namespace qiguan::tui
