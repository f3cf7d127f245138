// A vector of fixed capacity that lives on the stack, for move lists in hot loops.
#pragma once

#include <algorithm>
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
    // A branch-free conditional push_back. There must be room even if `wanted` is false.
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

// Removes and returns the highest item of a list that is not empty. It has no branches, since comparisons of
// move scores are unpredictable, and it beats sorting, since most nodes need only their first moves.
template <std::size_t Capacity>
int take_highest(FixedList<int, Capacity>& list) {
    int highest = list.back();
    list.pop_back();
    for (int& item : list) {
        const int greater = std::max(item, highest);
        item ^= highest ^ greater;  // the lesser; GCC would turn a minimum beside a maximum into a branch
        highest = greater;
    }
    return highest;
}

}  // namespace qiguan::search
