#include "search/gzip.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "tests/support/testing.h"

namespace qiguan::search {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

std::string counted_text() {
    std::string text;
    for (int number = 0; text.size() < 2 * mebibyte; ++number) text += std::to_string(number % 1000);
    return text;
}

}  // namespace

TEST_CASE("packed bytes come back whole, with progress that rises to one") {
    const std::string text = counted_text();
    const std::string packed = gzip(text);
    CHECK(is_gzip(packed));
    CHECK_FALSE(is_gzip(text));
    std::vector<double> shares;
    const Result<std::string> unpacked = gunzip(packed, text.size(), [&](double share) {
        shares.push_back(share);
        return true;
    });
    REQUIRE(unpacked);
    CHECK((*unpacked == text));
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() == 1);
}

TEST_CASE("unpacking names what is wrong") {
    std::string packed = gzip(counted_text());
    CHECK(gunzip(packed, mebibyte).error().english() == "It unpacks to more than 1 MiB.");
    CHECK(gunzip(packed.substr(0, 100), mebibyte).error().english() ==
          "The compressed data stops short, at byte 100.");
    CHECK(gunzip(packed, mebibyte, [](double) { return false; }).error().english() ==
          "Unpacking was stopped.");
    packed[packed.size() - 6] ^= 1;
    CHECK(gunzip(packed, 4 * mebibyte).error().english().starts_with("The compressed data is damaged"));
}

}  // namespace qiguan::search
