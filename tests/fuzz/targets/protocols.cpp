// The engine protocols. An input is a line with a game, and then the controller's lines.
#include <algorithm>
#include <deque>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "games/catalog.h"
#include "tests/fuzz/targets/target.h"
#include "tests/support/scripted_channel.h"

namespace qiguan::fuzz {
namespace {

// Answers at once, so that the time goes into the protocol.
class HastyEngine final : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& /*limits*/,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        const auto choices = view.choices(seat);
        if (choices.empty()) return Failure{Message::verbatim("no move")};
        return Analysis{.lines = {{{choices.front().action}}}};
    }
};

bool is_complaint(std::string_view line) {
    return line.starts_with('?') || line.starts_with("ERROR") || line.starts_with("info string");
}

bool read_commands(std::string_view bytes) {
    const auto kind = find_game(catalog(), take_line(bytes));
    if (!kind) return refused(kind.error());
    if (!(*kind)->serve) return false;
    std::deque<std::string> script;
    while (!bytes.empty()) script.emplace_back(take_line(bytes));
    testing::ScriptedChannel channel(script, {{"game.sgf", "(;GM[1]SZ[9];B[ee];W[cc];B[];W[])"}});
    HastyEngine engine;
    (*kind)->serve(channel, engine, {sure(complete_options((*kind)->options, {}))}, {});
    return std::ranges::none_of(channel.written(), is_complaint);
}

Seeds protocol_seeds() {
    const std::string uci =
        "uci\nsetoption name MultiPV value 2\nucinewgame\nisready\nposition startpos moves h2e2 h9g7\n"
        "go wtime 1000 btime 1000 winc 10 binc 10 movestogo 5\ngo infinite searchmoves h0g2\nstop\nquit\n";
    const std::string ucci =
        "ucci\nsetoption usemillisec false\nposition fen 3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1\n"
        "banmoves a0a1\ngo time 10 increment 1\ngo ponder depth 3 nodes 5\nponderhit\n";
    const std::string go_play =
        "1 boardsize 9\nclear_board\nkomi 6.5\nkgs-rules japanese\nfixed_handicap 2\nplay white E5\n"
        "time_settings 60 30 5\ntime_left b 20 3\ngenmove b\nreg_genmove w\nundo\nshowboard\ncaptures b\n";
    const std::string go_count =
        "boardsize 5\nset_free_handicap A1 B2\nclear_board\nplace_free_handicap 2\nloadsgf game.sgf 3\n"
        "play b pass\nplay w pass\nfinal_status_list dead\nfinal_score\nknown_command name # remark\n";
    const std::string othello =
        "list_games\nset_game Othello\nboardsize 8\nclear_board\nplay black f5\ngenmove white\nundo\n"
        "time_settings 1.5 0 0\nreg_genmove w\nshowboard\nlist_commands\nquit\n";
    return {
        "xiangqi\n" + uci,
        "xiangqi\n" + ucci,
        "go\n" + go_play,
        "go\n" + go_count,
        "othello\n" + othello,
        "junqi\nINFO 1.0\nSTART 0 1800 31\nGO 0000 0 00\nEND 1\n",
        "junqi\nSTART 1 1800 31\nGO F0E1 3 00\nEND 0\n",
    };
}

}  // namespace

Target protocol_target() {
    return {"protocol", read_commands, protocol_seeds};
}

}  // namespace qiguan::fuzz
