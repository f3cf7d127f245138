// Catch2, version 2 or 3. The tests use the names of version 2, which Debian 12 has.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>

namespace Catch {

using Matchers::EndsWith;
using Matchers::Equals;
using Matchers::StartsWith;

template <class Text>
auto Contains(const Text& text) {  // NOLINT(readability-identifier-naming)
    return Matchers::ContainsSubstring(text);
}

}  // namespace Catch

using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif
