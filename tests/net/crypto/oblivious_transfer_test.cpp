#include "net/crypto/oblivious_transfer.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "net/crypto/ristretto.h"
#include "tests/support/testing.h"

namespace qiguan::net::oblivious_transfer {
namespace {

// Pearson's statistic for bytes that should be uniform, by their low four bits.
class Uniformity {
public:
    void add(std::uint8_t byte) {
        ++counts_[byte % counts_.size()];
        ++total_;
    }
    double chi_squared() const {
        const double expected = total_ / counts_.size();
        double sum = 0;
        for (const double count : counts_) sum += (count - expected) * (count - expected) / expected;
        return sum;
    }
    // With 15 degrees of freedom, chance exceeds this once in 10,000 times.
    static constexpr double limit = 44.3;

private:
    std::array<double, 16> counts_{};
    double total_ = 0;
};

}  // namespace

TEST_CASE("a transfer gives the chosen entry, and only noise for the others and for the sender") {
    const std::array<std::uint8_t, 10> table{0, 0, 0, 2, 1, 1, 1, 1, 1, 2};
    for (const std::size_t index : {0, 3, 9}) {
        Uniformity requests;
        Uniformity others;
        Uniformity unopened;
        for (int round = 0; round < 100; ++round) {
            const std::string entropy = std::to_string(index) + " " + std::to_string(round);
            const std::string asked = request(entropy, index);
            const std::string answered = answer("sender " + entropy, asked, table);
            REQUIRE(is_request(asked));
            REQUIRE(is_answer(answered, table.size()));
            REQUIRE(open(entropy, index, answered) == table[index]);
            for (const char byte : from_hex(asked).substr(1, 30)) requests.add(byte);
            for (const char byte : from_hex(answered).substr(ristretto::point_bytes)) unopened.add(byte);
            for (std::size_t other = 0; other < table.size(); ++other)
                if (other != index) others.add(open(entropy, other, answered));
        }
        for (const Uniformity& seen : {requests, others, unopened})
            CHECK(seen.chi_squared() < Uniformity::limit);
    }
}

}  // namespace qiguan::net::oblivious_transfer
