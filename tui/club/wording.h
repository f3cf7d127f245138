// The club's seeks, games and members, in words.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "net/club/client.h"

namespace qiguan::tui {

// A command that a row of a list offers.
struct RowCommand {
    Message label;
    std::string line;
};

struct ListingRow {
    Message text;
    std::vector<RowCommand> commands;
    bool is_urgent = false;
};

struct Listing {
    Message title;
    Message if_empty;
    std::vector<ListingRow> rows;
};

// Words things for one member.
class ClubWording {
public:
    ClubWording(const Catalog& catalog, const std::string& member) : catalog_(catalog), member_(member) {}

    // "Go, Board size 9x9, 10+5, casual"
    Message terms(const club::Terms& terms) const;
    ListingRow row(const club::Seek& seek) const;
    ListingRow row(const club::GameSummary& game) const;
    ListingRow row(const club::Visitor& visitor) const;
    ListingRow row(const club::LadderRow& rung, std::size_t rank) const;

    // The unfinished ones, first those that wait for the member.
    Listing own_games(const club::Client& client) const;
    Listing seeks(const club::Client& client) const;

private:
    Message place(const club::Place& place) const;
    Message sides(const club::GameSummary& game) const;

    const Catalog& catalog_;
    const std::string& member_;
};

}  // namespace qiguan::tui
