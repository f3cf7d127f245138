// A large zero-filled array whose pages are allocated lazily.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace qiguan::search {

// The kernel supplies each page on first use, so creating one is instant and never delays a stop. All-zero
// bytes must be a valid Item.
template <class Item>
class ZeroedArray {
    static_assert(std::is_trivially_destructible_v<Item>);

public:
    ZeroedArray() = default;
    explicit ZeroedArray(std::size_t size) {
        const std::size_t bytes = size * sizeof(Item);
        void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) throw std::bad_alloc();
        items_ = {static_cast<Item*>(memory), Unmap{size}};
        madvise(memory, bytes, MADV_HUGEPAGE);  // tables are accessed at random, so this saves TLB misses
    }

    std::size_t size() const { return items_.get_deleter().size; }
    Item& operator[](std::size_t index) { return items_.get()[index]; }
    const Item& operator[](std::size_t index) const { return items_.get()[index]; }

    // Zeroes the array by releasing its pages. No other thread may be using it.
    void clear() { madvise(items_.get(), size() * sizeof(Item), MADV_DONTNEED); }

private:
    struct Unmap {
        std::size_t size;
        void operator()(Item* items) const { munmap(items, size * sizeof(Item)); }
    };

    std::unique_ptr<Item, Unmap> items_;
};

}  // namespace qiguan::search
