#include "core/library/library_game.h"

#include <array>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/formats/dates.h"
#include "core/library/stored_record.h"

namespace qiguan {
namespace {

// FNV-1a. Fingerprints are stored, so this must not change.
class Fingerprint {
public:
    void add(std::string_view field) {
        for (const char byte : field) mix(byte);
        mix('\n');
    }
    std::uint64_t value() const { return hash_; }

private:
    void mix(unsigned char byte) { hash_ = (hash_ ^ byte) * 0x100000001b3; }

    std::uint64_t hash_ = 0xcbf29ce484222325;
};

// PGN writes "?" for what is not known.
std::string listed_text(std::string_view text) {
    const std::string line = one_line(text);
    return std::string(trim(line) == "?" ? "" : trim(line));
}

std::string local_date(std::time_t time) {
    std::tm parts{};
    std::array<char, 32> text{};
    if (localtime_r(&time, &parts)) std::strftime(text.data(), text.size(), "%F", &parts);
    return text.data();
}

}  // namespace

Result<PreparedGame> prepare_game(const GameKind& kind, const Record& record,
                                  std::optional<std::time_t> finished_at) {
    auto line = replay_main_line(kind, record);
    if (!line) return line.failure();
    LibraryGame listed{.kind = &kind,
                       .event = listed_text(record.event),
                       .date = sortable_date(record.date),
                       .winner = recorded_winner(kind, record),
                       .moves = line->moves,
                       .opening = line->end->opening()};
    if (listed.winner == Winner::unknown)
        if (const auto outcome = line->end->status().outcome) listed.winner = winner_of(*outcome);

    Fingerprint fingerprint;
    for (const Seat seat : kind.seats())
        fingerprint.add(listed.players[seat] = listed_text(record.players[seat]));
    // With the moves, the last position stands for the start, which has several spellings.
    for (const std::string& field : {kind.id, listed.event, listed.date, line->end->position(),
                                     std::to_string(static_cast<int>(listed.winner))})
        fingerprint.add(field);
    for (MoveTree::Id id = MoveTree::root; id != MoveTree::none; id = record.tree[id].first_child)
        if (!record.tree[id].action.empty()) fingerprint.add(record.tree[id].action);

    if (finished_at) listed.date = local_date(*finished_at);
    return PreparedGame{std::move(listed), fingerprint.value(), write_stored_record(record),
                        std::move(line->positions)};
}

}  // namespace qiguan
