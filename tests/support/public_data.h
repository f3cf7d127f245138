// Where the public test data is looked for. It is no part of the repository, and may be missing.
#pragma once

#include <cstdlib>
#include <string>

namespace qiguan::testing {

inline std::string public_data() {
    const char* chosen = std::getenv("QIGUAN_TEST_DATA");
    return chosen ? chosen : "../shared/data";
}

}  // namespace qiguan::testing
