// Saves, local and linked. One that opens must be written as it is read, and must allow undo and redo.
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/match/match_record.h"
#include "core/os/files.h"
#include "core/storage/save.h"
#include "games/catalog.h"
#include "net/session/connect.h"
#include "net/session/link_state.h"
#include "tests/fuzz/targets/target.h"

namespace qiguan::fuzz {
namespace {

bool read_a_save(std::string_view bytes) {
    if (const auto summary = read_save_summary(catalog(), bytes); !summary) refused(summary.error());
    const auto game = read_save(catalog(), bytes);
    if (!game) return refused(game.error());

    const std::string written = write_save(*game->match, game->link);
    const SavedGame again = sure(read_save(catalog(), written));
    insist(write_save(*again.match, again.link) == written, "this save reads back:\n" + written);
    if (const auto record = game->record(); !record) refused(record.error());
    if (game->match->is_linked()) {
        const auto link = net::read_link_state(*game);
        const auto replica = link ? net::restore_replica(*game->match, *link) : link.failure();
        return replica || refused(replica.error());
    }
    if (const auto redone = game->whole() ? game->whole()->redo({}) : Result<void>(); !redone)
        refused(redone.error());
    if (const auto events = game->match->undo_point({})) game->match->take_back(*events);
    return true;
}

// The first seat's side of the start of a game, as a host would save it.
std::string linked_save(const Match& whole) {
    MatchConfig config = whole.config();

    config.players[Seat::second].type = PlayerType::remote;
    const SeatView view = sure(SeatView::start(whole.kind(), config, Seat::first));
    net::LinkState link_state{.address = {net::Medium::socket, "@nowhere"}, .rejoin_key = "00ff"};
    link_state.outbox.push_back({"cdef", "hello"});
    const net::Replica replica(view, link_state.identity(Seat::first));
    const net::Step start =
        replica.transcript().tagged(Seat::first, replica.due_words(view), link_state.tag_key());
    return write_save(view, net::write_link_state(link_state, {start}, {{true, "你好"}}));
}

Seeds save_seeds() {
    Seeds seeds;
    for (const char* released : {"guest", "flip-host", "open-guest"})
        if (const auto bytes = read_file(std::string("tests/e2e/kept/") + released + ".qiguan"))
            seeds.push_back(*bytes);
    for (const GameKind* kind : catalog()) {
        std::vector<Match> matches = sample_matches(*kind);
        matches.push_back(std::move(sample_matches(*kind).front()));
        matches[0].take_back(*matches[0].undo_point({}));
        matches.back().end({Ending::Kind::resignation, Seat::second});
        for (const Match& match : matches) seeds.push_back(write_save(match));
        seeds.push_back(linked_save(matches[0]));

        MatchConfig config{.clock = sure(read_time_control("5+3"))};
        config.players = {{.name = "甲 \"A\""},
                          {.type = PlayerType::computer, .move_time = Milliseconds{100}}};
        seeds.push_back(write_save(sure(Match::start(*kind, config))));
    }
    return seeds;
}

}  // namespace

Target save_target() {
    return {"save", read_a_save, save_seeds};
}

}  // namespace qiguan::fuzz
