// Plays the other end of an engine's text protocol from a script.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/line_channel.h"

namespace qiguan::testing {

class ScriptedChannel final : public LineChannel {
public:
    explicit ScriptedChannel(std::deque<std::string> script, std::map<std::string, std::string> files = {})
        : script_(std::move(script)), files_(std::move(files)) {}

    std::optional<std::string> read_line() override {
        if (script_.empty()) return std::nullopt;
        std::string line = std::move(script_.front());
        script_.pop_front();
        return line;
    }

    void write_line(std::string_view line) override {
        const std::lock_guard lock(mutex_);
        written_.emplace_back(line);
    }

    Result<std::string> read_file(std::string_view path) override {
        const auto found = files_.find(std::string(path));
        if (found == files_.end()) return Failure{Message::verbatim("no such file")};
        return found->second;
    }

    const std::vector<std::string>& written() const { return written_; }

private:
    std::deque<std::string> script_;
    std::map<std::string, std::string> files_;
    std::mutex mutex_;
    std::vector<std::string> written_;
};

}  // namespace qiguan::testing
