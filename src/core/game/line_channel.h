// What an engine's text protocol talks through: standard input and output, or a test's script.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace qiguan {

class LineChannel {
public:
    virtual ~LineChannel() = default;

    // Waits for a line, which comes without its ending. Nothing at the end of input.
    virtual std::optional<std::string> read_line() = 0;
    // Adds the ending and flushes. Any thread may call it.
    virtual void write_line(std::string_view line) = 0;
    // For commands that name a file.
    virtual Result<std::string> read_file(std::string_view path) = 0;
};

}  // namespace qiguan
