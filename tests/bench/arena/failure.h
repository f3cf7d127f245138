// The arena's errors are for developers, and are not translated.
#pragma once

#include <fmt/format.h>

#include <utility>

#include "core/base/result.h"

namespace qiguan::arena {

template <class... Arguments>
Failure failure_of(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    return {Message::verbatim(fmt::format(pattern, std::forward<Arguments>(arguments)...))};
}

}  // namespace qiguan::arena
