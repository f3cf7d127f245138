// A large array of zeros that costs nothing until it is used.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <type_traits>

namespace qiguan::search {

// The system hands out the pages as they are first touched, so making one never delays a stop. All-zero
// bytes must be a valid Item.
template <class Item>
class ZeroedArray {
    static_assert(std::is_trivially_destructible_v<Item>);

public:
    explicit ZeroedArray(std::size_t size)
        : size_(size),
          memory_(mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
        if (memory_ == MAP_FAILED) throw std::bad_alloc();
        madvise(memory_, bytes(), MADV_HUGEPAGE);  // a table is read at random
    }
    ~ZeroedArray() { munmap(memory_, bytes()); }
    ZeroedArray(const ZeroedArray&) = delete;
    ZeroedArray& operator=(const ZeroedArray&) = delete;

    std::size_t size() const { return size_; }
    Item& operator[](std::size_t index) { return static_cast<Item*>(memory_)[index]; }
    const Item& operator[](std::size_t index) const { return static_cast<const Item*>(memory_)[index]; }

    // Gives the pages back. No other thread may be using them.
    void clear() { madvise(memory_, bytes(), MADV_DONTNEED); }

private:
    std::size_t bytes() const { return size_ * sizeof(Item); }

    std::size_t size_;
    void* memory_;
};

}  // namespace qiguan::search
