// A list on the stack, for moves in a hot loop.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>

namespace qiguan::search {

template <class Item, std::size_t Capacity>
class FixedList {
public:
    void push_back(const Item& item) {
        assert(size_ < Capacity);
        items_[size_++] = item;
    }
    // Without a branch, for a condition that cannot be predicted. There must be room either way.
    void add_if(const Item& item, bool wanted) {
        assert(size_ < Capacity);
        items_[size_] = item;
        size_ += static_cast<std::size_t>(wanted);
    }
    void pop_back() { --size_; }
    void clear() { size_ = 0; }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }
    Item& operator[](std::size_t index) { return items_[index]; }
    const Item& operator[](std::size_t index) const { return items_[index]; }
    Item& back() { return items_[size_ - 1]; }
    Item* begin() { return items_.data(); }
    Item* end() { return items_.data() + size_; }
    const Item* begin() const { return items_.data(); }
    const Item* end() const { return items_.data() + size_; }

private:
    std::array<Item, Capacity> items_;
    std::size_t size_ = 0;
};

}  // namespace qiguan::search
