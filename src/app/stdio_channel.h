// Standard input and output as a LineChannel.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/game/line_channel.h"

namespace qiguan::app {

class StdioChannel final : public LineChannel {
public:
    std::optional<std::string> read_line() override;
    void write_line(std::string_view line) override;
    Result<std::string> read_file(std::string_view path) override;

private:
    std::mutex output_mutex_;
};

}  // namespace qiguan::app
