// The basic endings, which games of a few nodes a move would never learn to win. They are taught from tables.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "games/xiangqi/train/ending_table.h"
#include "games/xiangqi/train/game_record.h"

namespace qiguan::xiangqi::train {

struct Ending {
    std::string_view table;
    std::string_view starts;  // the material that games start with, separated by spaces
};

inline constexpr std::array<Ending, 7> basic_endings{{
    {"Raabb", "Raabb Raab Rabb Raa Rbb Rab"},
    {"Naabb", "N Na Nb Naa Nab Nbb Naabb"},
    {"Paabb", "P Pa Pb Pabb"},
    {"CAaab", "C Ca CA CAa CAb CAaa CAab CAaab"},
    {"PPaa", "PPa PPaa"},
    {"PPbb", "PPb PPbb"},
    {"PPab", "PPab"},
}};

class EndingTeacher {
public:
    // Solves the tables, which takes some seconds.
    explicit EndingTeacher(std::span<const Ending> endings = basic_endings);

    // A game from a random position, with the table's scores: 0 for a draw, and more for a quicker win. Some
    // moves are random. Red may also have idle advisors and elephants, as it mostly does in play.
    GameRecord play(Random& random) const;

private:
    std::vector<EndingTable> tables_;
    std::vector<std::pair<std::string_view, std::size_t>> starts_;  // each with the index of its table
};

}  // namespace qiguan::xiangqi::train
