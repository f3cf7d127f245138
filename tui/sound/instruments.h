// The two instruments that all of the program's sounds are made with.
#pragma once

#include <vector>

namespace qiguan::tui {

inline constexpr int sample_rate = 48'000;

// Mono samples between -1 and 1.
using Clip = std::vector<float>;

// A plucked silk string that has all but died away after `seconds`.
Clip pluck(double hertz, double seconds);
// A wooden piece set down on a wooden board.
Clip join_request(double hertz);

// Adds one clip to another, which grows to hold it.
void mix_into(Clip& whole, const Clip& part, double at_seconds, float loudness);

}  // namespace qiguan::tui
