// The tables that the build puts into the bash and zsh completion scripts of src/packaging.
#pragma once

#include <string>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::app {

// A flag or a command, as the parser describes it.
struct Completion {
    std::string word;     // "--side" or "host"
    std::string operand;  // "first|second|random" or "GAME"; empty if it takes none
    std::string help;
};

// Assignments to the arrays `help` and `values`, in syntax that both shells read. `values` lists what may
// follow a word, with FILE last if a path may. A game's own values for a flag are under "go--handicap".
std::string completion_tables(const std::vector<Completion>& completions, const Catalog& catalog);

}  // namespace qiguan::app
