#include "core/engines/gtp_client.h"

#include <memory>

#include "games/othello/game.h"
#include "games/othello/protocol/clients.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

class OthelloGtpClient final : public GtpClient {
public:
    using GtpClient::GtpClient;

    Result<Analysis> search(const ClientSearch& search) override {
        const auto& game = dynamic_cast<const OthelloGame&>(search.game);
        if (game.start() != Position())
            return fail(
                "engine|GTP cannot set up an Othello position, so it plays only from the usual start.");
        // Most engines want to be told of a forced pass, and some refuse it.
        const bool tells_passes = value_of(config().options, "passes") != "no";
        Transcript told{{"boardsize 8", "clear_board"}};
        Position position;
        for (const Square square : game.moves()) {
            told.moves.push_back(colour_word(seat_of(position.turn)) + " " + square_name(square));
            position.play(square);
            if (!position.must_pass()) continue;
            if (tells_passes) told.moves.push_back(colour_word(seat_of(position.turn)) + " pass");
            position.pass();
        }
        const auto shown = show(told);
        return shown ? generate(search) : shown.failure();
    }

private:
    Result<EngineIdentity> start_up() override {
        auto identity = GtpClient::start_up();
        if (identity) identity->options.push_back({"passes", "yes", "yes|no"});
        return identity;
    }
};

}  // namespace

std::unique_ptr<EngineClient> make_gtp_client(Subprocess& process, const OutsideEngineConfig& config) {
    return std::make_unique<OthelloGtpClient>(process, config);
}

}  // namespace qiguan::othello
