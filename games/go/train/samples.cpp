#include "games/go/train/samples.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

#include "train/trainer.h"

namespace qiguan::go::train {
namespace {

constexpr float policy_steps = 16;  // for each factor of e
constexpr float ownership_steps = 127;
constexpr std::size_t plane_bytes = 3;

std::size_t packed_size(int size) {
    return 1 + sizeof(float) * (global_count + 2) + 1 + (plane_bytes + 2) * size * size;
}

}  // namespace

std::string pack(const Features& features, const NetOutput& output) {
    const int cells = features.cell_count();
    std::string bytes(1, static_cast<char>(features.size));
    const auto append = [&](const void* field, std::size_t count) {
        bytes.append(static_cast<const char*>(field), count);
    };
    append(features.globals.data(), sizeof features.globals);
    append(&output.win_rate, sizeof(float));
    append(&output.lead, sizeof(float));
    for (const float share : std::span(output.policy).first(cells + 1))
        bytes += static_cast<char>(std::lround(std::min(-std::log(share) * policy_steps, float{UINT8_MAX})));
    for (const float owner : std::span(output.ownership).first(cells))
        bytes += static_cast<char>(std::lround(owner * ownership_steps));
    for (const Planes& planes : std::span(features.cells).first(cells)) append(&planes, plane_bytes);
    return bytes;
}

Result<std::size_t> resume_samples(const std::string& path) {
    std::fstream file(path, std::ios::in | std::ios::app | std::ios::binary);
    if (!file) return qiguan::train::error("Cannot open {}.", path);
    const std::size_t length = std::filesystem::file_size(path);
    std::size_t count = 0;
    std::size_t end = 0;
    for (; end < length; ++count) {
        const int size = file.get();
        if (size < smallest_size || size > largest_size)
            return qiguan::train::error("{} is damaged at byte {}.", path, end);
        if (end + packed_size(size) > length) break;
        end += packed_size(size);
        file.ignore(static_cast<std::streamsize>(packed_size(size)) - 1);
    }
    std::filesystem::resize_file(path, end);
    return count;
}

}  // namespace qiguan::go::train
