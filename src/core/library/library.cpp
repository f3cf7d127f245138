#include "core/library/library.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "core/base/fields.h"
#include "core/library/position_index.h"
#include "core/library/stored_record.h"
#include "core/storage/player_database.h"
#include "core/storage/save_list.h"

namespace qiguan {
namespace {

// Within a transaction. Counts the new games in `added`.
Result<void> insert_games(Database& database, std::span<const PreparedGame> games, std::size_t& added) {
    added = 0;
    PositionBatch positions;
    for (const PreparedGame& game : games) {
        const LibraryGame& listed = game.listed;
        auto done =
            database.execute("INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             {game.fingerprint, listed.kind->id,
                              encode_fields({listed.players.begin(),
                                             listed.players.begin() + std::ssize(listed.kind->seating)}),
                              listed.event, listed.date, static_cast<int>(listed.winner), listed.moves,
                              listed.opening.ecco, listed.opening.name.id()});
        if (!done) return done;
        if (database.changed_rows() == 0) continue;
        const std::int64_t id = database.inserted_id();
        if (done = database.execute("INSERT INTO records VALUES (?, ?)", {id, game.stored_record}); !done)
            return done;
        positions.add(id, listed.winner, game.positions);
        ++added;
    }
    return positions.write(database);
}

// From a row of the table `games`. Nothing for a game that this program does not have.
std::optional<LibraryGame> listed_game(const Catalog& catalog, const SqlRow& row) {
    const auto kind = std::ranges::find(catalog, row.text(2), &GameKind::id);
    if (kind == catalog.end()) return std::nullopt;
    LibraryGame game{.id = row.integer(0),
                     .kind = *kind,
                     .event = row.text(4),
                     .date = row.text(5),
                     .winner = static_cast<Winner>(row.integer(6) & 3),
                     .moves = static_cast<int>(row.integer(7)),
                     .opening = {Message(row.text(9), {}), row.text(8)}};
    if (auto players = decode_fields(row.text(3)))
        for (std::size_t seat = 0; seat < std::min(players->size(), all_seats.size()); ++seat)
            game.players[all_seats[seat]] = std::move((*players)[seat]);
    return game;
}

std::string save_file_name(const ListedSave& save) {
    return std::filesystem::path(save.path).filename();
}

std::int64_t modified_nanoseconds(const ListedSave& save) {
    return save.modified.tv_sec * std::int64_t{1'000'000'000} + save.modified.tv_nsec;
}

// Nothing for a save that cannot be read, which the list of saves reports, or whose secrets are still kept.
std::optional<PreparedGame> prepare_save(const Catalog& catalog, const ListedSave& listed) {
    const auto save = load_save(catalog, listed.path);
    if (!save || !belongs_in_library(*save->match)) return std::nullopt;
    const auto record = save->record();
    auto game =
        record ? prepare_game(save->match->kind(), *record, listed.modified.tv_sec) : record.failure();
    return game ? std::optional(*std::move(game)) : std::nullopt;
}

}  // namespace

bool belongs_in_library(const MatchState& match) {
    return match.over() && !match.is_watched() && match.move_count() > 0;
}

Result<std::size_t> Library::add(std::span<const PreparedGame> games) const {
    std::size_t added = 0;
    const auto done = with_player_database(
        [&](Database& database) {
            return database.transaction([&] { return insert_games(database, games, added); });
        },
        on_damage_);
    return done ? Result<std::size_t>(added) : done.failure();
}

Result<void> Library::add_finished_saves(const std::stop_token& stop) const {
    std::vector<ListedSave> saves = list_saves(catalog_);
    std::erase_if(saves, [](const ListedSave& save) { return !save.summary || !save.summary->over; });
    if (saves.empty()) return {};
    const auto catch_up = [&](Database& database) {
        std::map<std::string, std::int64_t> seen;
        auto done = database.query("SELECT name, modified FROM seen_saves", {},
                                   [&](const SqlRow& row) { seen[row.text(0)] = row.integer(1); });
        std::vector<const ListedSave*> unseen;
        std::vector<PreparedGame> games;
        for (auto save = saves.rbegin(); done && save != saves.rend() && !stop.stop_requested(); ++save) {
            if (seen[save_file_name(*save)] == modified_nanoseconds(*save)) continue;
            unseen.push_back(&*save);
            if (auto game = prepare_save(catalog_, *save)) games.push_back(*std::move(game));
        }
        if (unseen.empty()) return done;
        return database.transaction([&] {
            std::size_t added = 0;
            done = insert_games(database, games, added);
            for (const ListedSave* save : unseen)
                if (done)
                    done = database.execute("REPLACE INTO seen_saves VALUES (?, ?)",
                                            {save_file_name(*save), modified_nanoseconds(*save)});
            return done;
        });
    };
    return with_player_database(catch_up, on_damage_);
}

Result<std::vector<LibraryGame>> Library::search(const LibraryQuery& query) const {
    std::vector<LibraryGame> found;
    const auto take = [&](const SqlRow& row) {
        if (auto game = listed_game(catalog_, row); game && query.matches(*game))
            found.push_back(*std::move(game));
    };
    const auto scan = [&](Database& database) -> Result<void> {
        found.clear();
        if (!query.position) return database.query("SELECT * FROM games", {}, take);
        auto hits = find_position(database, *query.position);
        if (!hits) return hits.failure();
        hits->erase(std::ranges::unique(*hits, {}, &PositionHit::game).begin(), hits->end());
        // One list of ids is many times faster than a statement for each.
        std::string ids = "[0";
        for (const PositionHit& hit : *hits) ids.append(",").append(std::to_string(hit.game));
        return database.query("SELECT games.* FROM json_each(?) CROSS JOIN games ON games.id = value",
                              {ids += ']'}, take);
    };
    if (const auto done = with_player_database(scan, on_damage_); !done) return done.failure();
    std::ranges::sort(found, std::greater(),
                      [](const LibraryGame& game) { return std::tie(game.date, game.id); });
    return found;
}

Result<std::vector<ExplorerRow>> Library::explore(const Game& game) const {
    const auto key = game.key();
    if (!key) return std::vector<ExplorerRow>();
    std::vector<CountedMove> counted;
    const auto count = [&](Database& database) -> Result<void> {
        const auto hits = find_position(database, key->hash);
        if (!hits) return hits.failure();
        std::vector<Tally> by_move(no_move + 1);
        for (const PositionHit& hit : *hits) by_move[hit.move].add(hit.winner);
        for (MoveCode move = 0; move < no_move; ++move)
            if (by_move[move].games > 0) counted.push_back({move, by_move[move]});
        return {};
    };
    if (const auto done = with_player_database(count, on_damage_); !done) return done.failure();
    return explorer_rows(game, counted);
}

Result<Library::Opened> Library::open(std::int64_t id) const {
    std::string kind_id;
    std::string text;
    const auto read = [&](Database& database) {
        return database.query("SELECT kind, text FROM games JOIN records ON game = id WHERE id = ?", {id},
                              [&](const SqlRow& row) {
                                  kind_id = row.text(0);
                                  text = row.text(1);
                              });
    };
    if (const auto done = with_player_database(read, on_damage_); !done) return done.failure();
    if (kind_id.empty()) return fail("The library has no game {0}.", id);
    const auto kind = find_game(catalog_, kind_id);
    if (!kind) return kind.failure();
    auto record = read_stored_record(text);
    if (!record) return fail("The library's copy of game {0} is damaged.", id);
    return Opened{*kind, *std::move(record)};
}

MoveTree::Id find_node(const GameKind& kind, const Record& record, std::uint64_t hash) {
    const auto game = new_game(kind, record.setup);
    for (MoveTree::Id id = MoveTree::root; game && id != MoveTree::none; id = record.tree[id].first_child) {
        const MoveTree::Node& node = record.tree[id];
        if (!node.action.empty() && !referee_apply(**game, node.seat, node.action)) break;
        if (const auto key = (*game)->key(); key && key->hash == hash) return id;
    }
    return MoveTree::root;
}

}  // namespace qiguan
