// Options, positions and moves as a player types them. An input is a line with a game and OPTION=VALUE
// words, a line with a position, and then lines of moves.
#include <fmt/format.h>

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "games/catalog.h"
#include "tests/fuzz/targets/target.h"

namespace qiguan::fuzz {
namespace {

Result<Match> start_as_typed(std::string_view heading, std::string_view position) {
    const auto [game, rest] = split_first_word(heading);
    const auto kind = find_game(catalog(), game);
    if (!kind) return kind.failure();
    MatchConfig config{.setup = {.position = std::string(position)}};
    for (const std::string_view word : split_words(rest))
        if (const auto sign = word.find('='); sign != std::string_view::npos)
            config.setup.options[std::string(word.substr(0, sign))] = word.substr(sign + 1);
    return Match::start(**kind, config);
}

bool read_typing(std::string_view bytes) {
    const std::string_view heading = take_line(bytes);
    auto match = start_as_typed(heading, take_line(bytes));
    if (!match) return refused(match.error());
    bool accepted = true;
    while (!bytes.empty())
        if (const auto played = play_moves(*match, take_line(bytes)); !played)
            accepted = refused(played.error());

    for (const Seat seat : match->seats()) {
        match->view(seat).game().scene({seat});
        if (!match->status().may_act[seat]) continue;
        const auto choices = match->view(seat).game().choices(seat);
        insist(!choices.empty(), "whoever may act has a choice");
        sure(match->view(seat).read(choices.back().action));
    }
    return accepted;
}

Seeds notation_seeds() {
    Seeds seeds;
    for (const GameKind* kind : catalog())
        for (const Match& match : sample_matches(*kind)) {
            std::string heading = kind->id;
            for (const auto& [id, value] : match.config().setup.options)
                heading += fmt::format(" {}={}", id, value);
            seeds.push_back(fmt::format("{}\n{}\n", heading, match.referee().position()));
            for (std::size_t notation = 0; notation < kind->notations.size(); ++notation) {
                seeds.push_back(heading + "\n\n");
                for (const Ply& ply : match.log())
                    seeds.back() +=
                        (ply.is_move() ? ply.info().names[notation].english() : ply.entry().action) + "\n";
            }
        }
    std::erase_if(seeds, [](const std::string& seed) { return !read_typing(seed); });  // for want of the deal
    return seeds;
}

}  // namespace

Target notation_target() {
    return {"notation", read_typing, notation_seeds};
}

}  // namespace qiguan::fuzz
