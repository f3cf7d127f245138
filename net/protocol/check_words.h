// Words that two players compare, to see that nobody stands between their programs.
#pragma once

#include <cstdint>

#include "core/base/message.h"

namespace qiguan::net {

// Four words for the top 24 bits. A translation keeps the English word beside its own, so that screens in
// different languages can be compared.
Message check_words_for(std::uint64_t bits);

}  // namespace qiguan::net
