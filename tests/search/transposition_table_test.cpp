#include "search/transposition_table.h"

#include <atomic>
#include <cstdint>
#include <stop_token>

#include "core/base/random.h"
#include "search/helper_threads.h"
#include "tests/support/testing.h"

namespace qiguan::search {
namespace {

struct TestEntry {
    std::int32_t value;
    std::int32_t depth;
};

// They all fall into one bucket.
constexpr std::uint64_t crowded_key(std::uint64_t number) {
    return number << 40 | 5;
}

}  // namespace

TEST_CASE("a bucket keeps the deepest entry and the latest") {
    TranspositionTable<TestEntry> table(1);
    table.store(crowded_key(1), {10, 9});
    table.store(crowded_key(2), {20, 1});
    table.store(crowded_key(3), {30, 2});
    CHECK(table.find(crowded_key(1)).value().value == 10);
    CHECK_FALSE(table.find(crowded_key(2)));
    CHECK(table.find(crowded_key(3)).value().value == 30);

    table.store(crowded_key(1), {11, 1});
    CHECK(table.find(crowded_key(1)).value().value == 11);
    table.clear();
    CHECK_FALSE(table.find(crowded_key(1)));
}

TEST_CASE("threads that fight over a bucket never read another position's entry") {
    TranspositionTable<TestEntry> table(1);
    std::atomic<int> wrong = 0;
    const auto fight = [&](Random& random) {
        const int number = 1 + random.below(8);
        const auto found = table.find(crowded_key(number));
        if (found && found->value != number) ++wrong;
        table.store(crowded_key(number), {number, random.below(4)});
    };
    std::atomic<int> numbers_seen = 0;
    {
        const HelperThreads helpers(3, [&](const std::stop_token& stop, int number) {
            numbers_seen += number;
            for (Random random(number); !stop.stop_requested();) fight(random);
        });
        Random random(0);
        for (int round = 0; round < 200'000; ++round) fight(random);
    }
    CHECK(wrong == 0);
    CHECK(numbers_seen == 1 + 2);
}

TEST_CASE("a deep entry of an earlier search gives way") {
    struct Aged {
        std::int32_t age;
        std::int32_t depth;
    };
    TranspositionTable<Aged> table(1);
    table.store(crowded_key(1), {.age = table.age(), .depth = 20});
    table.advance_age();
    table.store(crowded_key(2), {.age = table.age(), .depth = 2});
    table.store(crowded_key(3), {.age = table.age(), .depth = 1});
    CHECK_FALSE(table.find(crowded_key(1)));
    CHECK(table.find(crowded_key(2)));
    CHECK(table.find(crowded_key(3)));
}

}  // namespace qiguan::search
