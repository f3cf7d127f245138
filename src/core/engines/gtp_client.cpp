#include "core/engines/gtp_client.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>

#include "core/base/text.h"

namespace qiguan {
namespace {

constexpr std::size_t most_undos = 10;
constexpr std::size_t longest_reply = std::size_t{1} << 20;

// The protocol has only whole seconds, and takes none for no limit.
long whole_seconds(Milliseconds time) {
    return std::max(std::chrono::duration_cast<std::chrono::seconds>(time).count(), 1L);
}

}  // namespace

Result<GtpClient::Reply> GtpClient::try_command(const std::string& command, Milliseconds allowed,
                                                const std::function<void(std::string_view)>& take_line) {
    send(command, allowed);
    auto line = receive();
    while (line && !line->starts_with('=') && !line->starts_with('?')) line = receive();
    if (!line) return line.failure();
    Reply reply{line->starts_with('='), line->substr(1)};
    for (line = receive(); line && !line->empty(); line = receive()) {
        if (take_line)
            take_line(*line);
        else if (reply.text.size() < longest_reply)
            reply.text += ' ' + *line;
    }
    if (!line) return line.failure();
    reply.text = std::string(trim(reply.text));
    return reply;
}

Failure GtpClient::refused(const std::string& command, std::string_view why) {
    return fail("engine|It refused \"{0}\", and said \"{1}\".", excerpt(command), excerpt(why));
}

Result<std::string> GtpClient::ask(const std::string& command, Milliseconds allowed) {
    const auto reply = try_command(command, allowed);
    if (!reply) return reply.failure();
    if (!reply->accepted) return refused(command, reply->text);
    return reply->text;
}

Result<EngineIdentity> GtpClient::start_up() {
    std::vector<std::string> answers;
    for (const char* command : {"name", "version", "list_commands"}) {
        const auto reply = try_command(command);
        if (!reply) return reply.failure();
        answers.push_back(reply->accepted ? reply->text : "");
    }
    for (const std::string_view command : split_words(answers.back())) commands_.emplace(command);
    for (const std::string& command : config().init_commands)
        if (const auto reply = ask(command); !reply) return reply.failure();
    return EngineIdentity{std::string(trim(answers[0] + " " + answers[1]))};
}

Result<void> GtpClient::new_game() {
    shown_.reset();
    return {};
}

Result<void> GtpClient::show(const Transcript& game) {
    std::size_t kept = 0;
    bool in_step = shown_ && shown_->setup == game.setup;
    if (in_step) {
        const auto same = [](const std::string& one, const std::string& two) {
            return to_lower(one) == to_lower(two);
        };
        kept = std::ranges::mismatch(shown_->moves, game.moves, same).in1 - shown_->moves.begin();
        std::size_t extra = shown_->moves.size() - kept;
        for (in_step = extra <= (knows("undo") ? most_undos : 0); in_step && extra > 0; --extra) {
            const auto undone = try_command("undo");
            if (!undone) return undone.failure();
            in_step = undone->accepted;
        }
    }
    std::vector<std::string> commands;
    if (!in_step) {
        commands = game.setup;
        kept = 0;
        time_settings_.clear();
    }
    for (; kept < game.moves.size(); ++kept) commands.push_back("play " + game.moves[kept]);
    for (const std::string& command : commands)
        if (const auto reply = ask(command); !reply) return reply.failure();
    shown_ = game;
    return {};
}

// An engine that lacks the time commands keeps to its own settings.
Result<Milliseconds> GtpClient::tell_time(Seat seat, const SearchLimits& limits) {
    const auto time = limits.move_time ? time_for_move(limits, 1) : limits.clock;
    if (!time) return Milliseconds{0};
    const long seconds = whole_seconds(*time);
    const std::string settings = limits.move_time         ? fmt::format("time_settings 0 {} 1", seconds)
                                 : time_settings_.empty() ? fmt::format("time_settings {} 0 0", seconds)
                                                          : time_settings_;
    if (std::exchange(time_settings_, settings) != settings)
        if (const auto told = try_command(settings); !told) return told.failure();
    const auto told =
        try_command(fmt::format("time_left {} {} {}", colour_word(seat), seconds, limits.move_time ? 1 : 0));
    if (!told) return told.failure();
    return *time;
}

void GtpClient::note_generated(Seat seat, std::string_view move) {
    if (to_lower(move) != "resign") shown_->moves.push_back(colour_word(seat) + " " + std::string(move));
}

Result<Analysis> GtpClient::generate(const ClientSearch& search) {
    const auto allowed = tell_time(search.seat, search.limits);
    const auto move = allowed ? ask("genmove " + colour_word(search.seat), *allowed) : allowed.failure();
    if (!move) return move.failure();
    note_generated(search.seat, *move);
    if (to_lower(*move) == "resign") return Analysis{.scored = false, .resigns = true};
    return Analysis{.lines = {{{*move}}}, .scored = false};
}

}  // namespace qiguan
