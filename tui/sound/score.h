// What is played: the effects, and a slow tune. All of it is in the pentatonic scale on D.
#pragma once

#include <cstddef>

#include "tui/sound/instruments.h"
#include "tui/sound/sound.h"

namespace qiguan::tui {

Clip effect_of(Cue cue);

inline constexpr std::size_t samples_per_beat = sample_rate * 60 / 132;

std::size_t beats_in_tune();
// The notes that start on one beat. They ring on over the beats that follow.
Clip tune_at(std::size_t beat);

}  // namespace qiguan::tui
