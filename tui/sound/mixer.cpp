#include "tui/sound/mixer.h"

#include <algorithm>
#include <cmath>

#include "tui/sound/score.h"

namespace qiguan::tui {

void Mixer::start(Cue cue) {
    // A held key or a fast replay must not pile up into a roar.
    constexpr std::size_t most_effects = 3;
    if (cue == Cue::win || cue == Cue::loss)
        fanfare_ = {effect_of(cue)};
    else if (effects_.size() < most_effects && cue != Cue::your_move)
        effects_.push_back({effect_of(cue)});
}

bool Mixer::silent() const {
    return effects_.empty() && fanfare_.done() && gains_.music == 0 && music_gain_ == 0;
}

void Mixer::fill(std::span<std::int16_t> block) {
    for (std::int16_t& sample : block) {
        const float sum = gains_.effects * (next_of_all(effects_) + fanfare_.next()) + next_of_music();
        sample = static_cast<std::int16_t>(INT16_MAX * std::tanh(sum));  // soft clipping
    }
    std::erase_if(effects_, [](const Voice& voice) { return voice.done(); });
    std::erase_if(notes_, [](const Voice& voice) { return voice.done(); });
}

float Mixer::next_of_all(std::vector<Voice>& voices) {
    float sum = 0;
    for (Voice& voice : voices) sum += voice.next();
    return sum;
}

float Mixer::next_of_music() {
    constexpr float ramp_per_sample = 1 / (0.15F * sample_rate);
    const float wanted = fanfare_.done() ? gains_.music : 0;
    music_gain_ = std::clamp(wanted, music_gain_ - ramp_per_sample, music_gain_ + ramp_per_sample);
    if (music_gain_ == 0) return 0;

    if (place_in_tune_ % samples_per_beat == 0)
        notes_.push_back({tune_at(place_in_tune_ / samples_per_beat % beats_in_tune())});
    ++place_in_tune_;
    return music_gain_ * next_of_all(notes_);
}

}  // namespace qiguan::tui
