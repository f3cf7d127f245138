#include "games/go/train/samples.h"

#include <cmath>
#include <cstring>
#include <filesystem>

#include "games/go/train/trouble.h"

namespace qiguan::go::train {
namespace {

constexpr float policy_steps = 16;  // for each factor of e
constexpr float ownership_steps = 127;
constexpr std::size_t plane_bytes = 3;

std::size_t packed_size(int size) {
    return 1 + sizeof(float) * (global_count + 2) + 1 + (plane_bytes + 2) * size * size;
}

// Calls `copy(address, bytes)` for each field, in the order of the file.
template <class Copy>
void for_each_field(Sample& sample, std::span<std::uint8_t> policy, std::span<std::int8_t> ownership,
                    const Copy& copy) {
    const int cells = sample.features.cell_count();
    copy(sample.features.globals.data(), sizeof sample.features.globals);
    copy(&sample.opinion.wins, sizeof(float));
    copy(&sample.opinion.lead, sizeof(float));
    copy(policy.data(), cells + 1);
    copy(ownership.data(), cells);
    for (int cell = 0; cell < cells; ++cell) copy(&sample.features.cells[cell], plane_bytes);
}

}  // namespace

Sample Sample::turned(int symmetry) const {
    Sample seen{features.turned(symmetry), opinion};
    for_each_turned_cell(features.size, symmetry, [&](int cell, int image) {
        seen.opinion.policy[image] = opinion.policy[cell];
        seen.opinion.ownership[image] = opinion.ownership[cell];
    });
    return seen;
}

std::string pack(const Sample& sample) {
    std::array<std::uint8_t, most_points + 1> policy{};
    std::array<std::int8_t, most_points> ownership{};
    std::ranges::transform(sample.opinion.policy, policy.begin(), [](float share) {
        return static_cast<std::uint8_t>(
            std::min(std::round(-std::log(share) * policy_steps), float{UINT8_MAX}));
    });
    std::ranges::transform(sample.opinion.ownership, ownership.begin(), [](float owner) {
        return static_cast<std::int8_t>(std::round(owner * ownership_steps));
    });
    std::string bytes(1, static_cast<char>(sample.features.size));
    Sample fields = sample;
    for_each_field(fields, policy, ownership, [&](const void* field, std::size_t count) {
        bytes.append(static_cast<const char*>(field), count);
    });
    return bytes;
}

Sample unpack(std::string_view bytes) {
    Sample sample{.features = {.size = bytes.front()}};
    std::array<std::uint8_t, most_points + 1> policy{};
    std::array<std::int8_t, most_points> ownership{};
    bytes.remove_prefix(1);
    for_each_field(sample, policy, ownership, [&](void* field, std::size_t count) {
        std::memcpy(field, bytes.data(), count);
        bytes.remove_prefix(count);
    });
    const int cells = sample.features.cell_count();
    float total = 0;
    for (int cell = 0; cell <= cells; ++cell)
        if (cell == cells || sample.features.is_playable(cell))
            total += sample.opinion.policy[cell] = std::exp(-static_cast<float>(policy[cell]) / policy_steps);
    for (float& share : sample.opinion.policy) share /= total;
    for (int cell = 0; cell < cells; ++cell)
        sample.opinion.ownership[cell] = static_cast<float>(ownership[cell]) / ownership_steps;
    return sample;
}

Result<SampleFile> SampleFile::open(const std::string& path) {
    SampleFile samples;
    samples.path_ = path;
    samples.file_.open(path, std::ios::in | std::ios::app | std::ios::binary);
    if (!samples.file_) return trouble("Cannot open {}.", path);
    const auto length = static_cast<std::streamoff>(std::filesystem::file_size(path));
    for (std::streamoff start = 0; start < length;) {
        const int size = samples.file_.get();
        if (size < smallest_size || size > largest_size)
            return trouble("{} is damaged at byte {}.", path, start);
        const auto bytes = static_cast<std::streamsize>(packed_size(size));
        samples.file_.ignore(bytes - 1);
        start += bytes;
        if (start <= length) samples.starts_.push_back(start);
    }
    samples.file_.clear();
    if (samples.starts_.back() < length) std::filesystem::resize_file(path, samples.starts_.back());
    return samples;
}

Result<void> SampleFile::append(const std::vector<std::string>& packed) {
    file_.seekp(0, std::ios::end);
    for (const std::string& bytes : packed) {
        file_ << bytes;
        starts_.push_back(starts_.back() + std::ssize(bytes));
    }
    if (!file_.flush()) return trouble("Cannot write {}.", path_);
    return {};
}

Result<Sample> SampleFile::read(std::size_t index) {
    std::string bytes(starts_[index + 1] - starts_[index], '\0');
    if (!file_.seekg(starts_[index]).read(bytes.data(), std::ssize(bytes)))
        return trouble("Cannot read {}.", path_);
    return unpack(bytes);
}

}  // namespace qiguan::go::train
