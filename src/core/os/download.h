// Fetches a file whose size and SHA-256 are known in advance. It runs the curl program, because loading
// libcurl and its TLS libraries would slow every start.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace qiguan {

struct PinnedFile {
    std::string url;
    std::uint64_t bytes = 0;
    std::string sha256;  // in lower-case hexadecimal
};

// The host that a download would contact. Refuses any address but an https one, or an http one on loopback.
Result<std::string> download_host(std::string_view url);

// Whether the path holds exactly this file. False if it is stopped.
bool holds_pinned_file(const std::string& path, const PinnedFile& file, const std::stop_token& stop = {});

// The path gets the whole, checked file, or stays as it was. `on_progress` is given the bytes received so
// far.
Result<void> download(const PinnedFile& file, const std::string& path, const std::stop_token& stop,
                      const std::function<void(std::uint64_t)>& on_progress);

}  // namespace qiguan
