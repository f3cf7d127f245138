// Lets any engine open as people do: it plays from a book of masters' moves, each as often as they chose it.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/game/game_kind.h"

namespace qiguan {

struct Book {
    // Which of the moves that a symmetric position makes equal is played.
    enum class Orientation : std::uint8_t { as_recorded, any };

    std::string_view (*table)();  // see opening_table.h; first called at the engine's first move
    Orientation orientation = Orientation::as_recorded;
};

// The book serves an opponent, which has a level or a clock, and never an analysis. A lower level leaves it
// sooner.
std::unique_ptr<Engine> book_engine(std::unique_ptr<Engine> engine, const Book& book);

template <EngineKind (*Kind)(), const Book& TheBook>
EngineKind with_book() {
    EngineKind kind = Kind();
    kind.create = [](const Options& options) { return book_engine(Kind().create(options), TheBook); };
    return kind;
}

}  // namespace qiguan
