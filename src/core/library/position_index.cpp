#include "core/library/position_index.h"

#include <string_view>

#include "core/base/big_endian.h"

namespace qiguan {
namespace {

// A block's id is the hash's top bits and then the game id's upper bits. An entry holds, from the top: the
// next bits of the hash, the game id's lower bits, the winner and the move.
constexpr int bucket_bits = 7;
constexpr int run_id_bits = 40;
constexpr int game_in_run_bits = 10;
constexpr int winner_bits = 2;
constexpr int payload_bits = game_in_run_bits + winner_bits + move_code_bits;
constexpr int entry_bytes = 8;

constexpr std::uint64_t low_bits(std::uint64_t number, int count) {
    return number & ((std::uint64_t{1} << count) - 1);
}

std::int64_t first_block_of(std::uint64_t hash) {
    return static_cast<std::int64_t>(hash >> (64 - bucket_bits) << run_id_bits);
}

std::uint64_t hash_in_entry(std::uint64_t hash) {
    return hash << bucket_bits >> payload_bits;
}

}  // namespace

void PositionBatch::add(std::int64_t game, Winner winner, std::span<const KeyedMove> positions) {
    for (const auto& [hash, move] : positions) {
        std::uint64_t entry = hash_in_entry(hash) << game_in_run_bits | low_bits(game, game_in_run_bits);
        entry = (entry << winner_bits | static_cast<std::uint64_t>(winner)) << move_code_bits | move;
        append_big_endian(blocks_[first_block_of(hash) + (game >> game_in_run_bits)], entry, entry_bytes);
    }
}

Result<void> PositionBatch::write(Database& database) const {
    for (const auto& [block, added] : blocks_) {
        std::string entries;
        auto done = database.query("SELECT entries FROM positions WHERE block = ?", {block},
                                   [&](const SqlRow& row) { entries = row.text(0); });
        if (done)
            done = database.execute("REPLACE INTO positions VALUES (?, ?)", {block, Blob{entries += added}});
        if (!done) return done;
    }
    return {};
}

Result<std::vector<PositionHit>> find_position(Database& database, std::uint64_t hash) {
    std::vector<PositionHit> hits;
    const std::int64_t first = first_block_of(hash);
    const auto scan = [&](const SqlRow& row) {
        const std::int64_t first_game = (row.integer(0) - first) << game_in_run_bits;
        const std::string entries = row.text(1);
        for (std::string_view rest = entries; rest.size() >= entry_bytes;) {
            const std::uint64_t entry = take_big_endian(rest, entry_bytes);
            if (entry >> payload_bits != hash_in_entry(hash)) continue;
            const auto game = static_cast<std::int64_t>(
                low_bits(entry >> (move_code_bits + winner_bits), game_in_run_bits));
            hits.push_back({first_game + game, static_cast<MoveCode>(low_bits(entry, move_code_bits)),
                            static_cast<Winner>(low_bits(entry >> move_code_bits, winner_bits))});
        }
    };
    const auto read =
        database.query("SELECT block, entries FROM positions WHERE block >= ? AND block < ? ORDER BY block",
                       {first, first + (std::int64_t{1} << run_id_bits)}, scan);
    if (!read) return read.failure();
    return hits;
}

}  // namespace qiguan
