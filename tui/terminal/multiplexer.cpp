#include "tui/terminal/multiplexer.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>

namespace qiguan::tui {
namespace {

constexpr std::chrono::seconds inquiry_interval{2};

// Both print "Attached" or "Detached".
const char* inquiry_for_environment() {
    if (std::getenv("TMUX"))
        return "tmux display-message -p -t \"$TMUX_PANE\" '#{?session_attached,Attached,Detached}' "
               "</dev/null 2>&1";
    return std::getenv("STY") ? "screen -ls \"$STY\" </dev/null 2>&1" : nullptr;
}

std::string output_of(const char* command) {
    std::FILE* pipe = popen(command, "re");  // NOLINT(bugprone-command-processor): the command is a constant
    if (!pipe) return {};
    std::array<char, 1024> buffer{};
    const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), pipe);
    pclose(pipe);
    return {buffer.data(), size};
}

}  // namespace

bool is_in_multiplexer() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string_view(value ? value : "");
    };
    return !variable("TMUX").empty() || !variable("STY").empty() || variable("TERM").starts_with("tmux") ||
           variable("TERM").starts_with("screen");
}

Multiplexer::Multiplexer(EventLoop& loop) : loop_(loop), inquiry_(inquiry_for_environment()) {}

bool Multiplexer::was_left() {
    if (inquiry_ && !task_ && std::chrono::steady_clock::now() - asked_ >= inquiry_interval) ask();
    return was_attached_ && !is_attached_;
}

void Multiplexer::ask() try {
    asked_ = std::chrono::steady_clock::now();
    task_.emplace(loop_,
                  [this, inquiry = inquiry_](const std::stop_token& /*stop*/, const Task::Deliver& deliver) {
                      deliver([this, answer = output_of(inquiry)] {
                          is_attached_ = answer.find("Detached") == std::string::npos;
                          was_attached_ |= answer.find("Attached") != std::string::npos;
                          task_.reset();
                      });
                  });
} catch (const std::system_error&) {
    is_attached_ = true;  // with no thread to ask on, the clock must not stand for ever
}

}  // namespace qiguan::tui
