// Lines over a non-blocking socket, with a buffer each way.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/os/descriptor.h"

namespace qiguan::club {

class LineSocket {
public:
    explicit LineSocket(Descriptor socket) : socket_(std::move(socket)) {}

    int descriptor() const { return socket_.get(); }

    // Reads once, so that no peer keeps the caller busy. False at the end of the stream.
    bool receive();
    // Without its ending.
    std::optional<std::string> next_line();
    std::size_t unparsed_bytes() const { return input_.size(); }

    // Whole lines. Nothing is written before `flush`.
    void queue(std::string_view lines) { output_ += lines; }
    // Writes as much as the socket takes. False if the peer has gone.
    bool flush();
    std::size_t unsent_bytes() const { return output_.size(); }
    // Keeps only the rest of a line that has been begun.
    void drop_unsent();

private:
    Descriptor socket_;
    std::string input_;
    std::string output_;
    bool in_mid_line_ = false;
};

}  // namespace qiguan::club
