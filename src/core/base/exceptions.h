// The standard library throws when memory or threads run out. These turn that into a failure that can be
// told.
#pragma once

#include <exception>
#include <new>
#include <system_error>

#include "core/base/result.h"

namespace qiguan {

inline Message describe_exception(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error)) return msg("There is not enough memory.");
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    if (system && system->code() == std::errc::resource_unavailable_try_again)
        return msg("No thread can be started: the limit on memory or on processes has been reached.");
    return msg("Unexpected error: {0}", error.what());
}

// The result of the work, or the failure that it threw.
template <class Work>
auto without_throwing(const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::exception& error) {
        return Failure{describe_exception(error)};
    }
}

}  // namespace qiguan
