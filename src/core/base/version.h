// The program's name and version, as --version, the engine protocols and written records give them.
#pragma once

#include <string_view>

namespace qiguan {

inline constexpr std::string_view program_name = "qiguan";
inline constexpr std::string_view program_version = "1.0.0";

}  // namespace qiguan
