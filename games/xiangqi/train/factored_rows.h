// The weights of sparse inputs, factorised for training. A row is its own part plus parts that it shares with
// like rows, so what is learnt of one input carries over to rarer ones. Only the sums are kept in the file.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "games/xiangqi/train/groupings.h"
#include "train/adam.h"
#include "train/fit.h"

namespace qiguan::xiangqi::train {

template <std::size_t Width>
class FactoredRows {
public:
    struct alignas(64) Row : std::array<float, Width> {};

    FactoredRows(int count, const std::vector<Grouping>& groupings)
        : sums_(count), slopes_(count), own_(count) {
        for (const Grouping& group_of : groupings) {
            std::map<int, std::vector<int>> groups;
            for (int row = 0; row < count; ++row) groups[group_of(row)].push_back(row);
            for (auto& [number, rows] : groups)
                if (rows.size() > 1) sharers_.push_back(std::move(rows));
        }
        shared_.resize(sharers_.size());
        shared_slopes_.resize(sharers_.size());
        shared_adam_ = qiguan::train::Adam(sharers_.size() * Width);
    }

    Row& operator[](int row) { return sums_[row]; }
    const Row& operator[](int row) const { return sums_[row]; }
    Row& slope(int row) { return slopes_[row]; }

    // Call after setting the rows. Each shared part becomes the mean of what the wider ones leave.
    void factorise() {
        own_ = sums_;
        for (std::size_t part = 0; part < shared_.size(); ++part) {
            shared_[part] = {};
            const auto count = static_cast<float>(sharers_[part].size());
            for (const int row : sharers_[part]) qiguan::train::add_to(shared_[part], own_[row], 1 / count);
            for (const int row : sharers_[part]) qiguan::train::add_to(own_[row], shared_[part], -1);
        }
    }

    // One step of AdamW, which clears the slopes.
    void descend(float rate, float own_decay, float shared_decay) {
        for (std::size_t part = 0; part < shared_.size(); ++part)
            for (const int row : sharers_[part]) qiguan::train::add_to(shared_slopes_[part], slopes_[row]);
        shared_adam_.step(numbers_of(shared_), numbers_of(shared_slopes_), rate, shared_decay);
        own_adam_.step(numbers_of(own_), numbers_of(slopes_), rate, own_decay);
        sums_ = own_;
        for (std::size_t part = 0; part < shared_.size(); ++part)
            for (const int row : sharers_[part]) qiguan::train::add_to(sums_[row], shared_[part]);
    }

private:
    static std::span<float> numbers_of(std::vector<Row>& rows) {
        return {rows.front().data(), rows.size() * Width};
    }

    std::vector<Row> sums_;
    std::vector<Row> slopes_;
    std::vector<Row> own_;
    qiguan::train::Adam own_adam_{own_.size() * Width};
    std::vector<std::vector<int>> sharers_;  // the rows of each shared part
    std::vector<Row> shared_;
    std::vector<Row> shared_slopes_;
    qiguan::train::Adam shared_adam_{0};
};

}  // namespace qiguan::xiangqi::train
