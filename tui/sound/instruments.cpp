#include "tui/sound/instruments.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/base/random.h"

namespace qiguan::tui {
namespace {

std::size_t samples_in(double seconds) {
    return static_cast<std::size_t>(seconds * sample_rate);
}

// Normalises the peak to 1 and fades both ends, since a sudden start or stop is heard as a click.
Clip normalised(Clip clip, double attack_seconds) {
    float peak = 0;
    for (const float sample : clip) peak = std::max(peak, std::abs(sample));
    const auto attack = static_cast<float>(samples_in(attack_seconds));
    const auto release = static_cast<float>(clip.size()) / 8;
    for (std::size_t at = 0; at < clip.size(); ++at) {
        const float rise = static_cast<float>(at) / attack;
        const float fall = static_cast<float>(clip.size() - 1 - at) / release;
        clip[at] *= std::min({rise, fall, 1.0F}) / peak;
    }
    return clip;
}

// The string as the finger lets go of it: pulled aside near one end, and a little rough.
Clip pulled_string(std::size_t length) {
    constexpr double finger = 0.18;
    constexpr double roughness = 0.12;
    Random random(length);
    Clip shape(length);
    for (std::size_t at = 0; at < length; ++at) {
        const double along = static_cast<double>(at) / static_cast<double>(length);
        const double height = along < finger ? along / finger : (1 - along) / (1 - finger);
        shape[at] = static_cast<float>(height + roughness * random.fraction());
    }
    const float middle = std::reduce(shape.begin(), shape.end()) / static_cast<float>(length);
    for (float& sample : shape) sample -= middle;
    return shape;
}

}  // namespace

// Karplus-Strong: a wave goes round a delay line of one period, and each turn smooths and weakens it.
Clip pluck(double hertz, double seconds) {
    constexpr double left_at_the_end = 0.01;
    constexpr double smoothing_delay = 0.5;
    const double period = sample_rate / hertz - smoothing_delay;
    Clip string = pulled_string(static_cast<std::size_t>(period - 0.1));
    // An all-pass filter makes up the fraction of a sample, without which high notes are out of tune.
    const double fraction = period - static_cast<double>(string.size());
    const auto tuning = static_cast<float>((1 - fraction) / (1 + fraction));
    const auto kept = static_cast<float>(std::pow(left_at_the_end, 1 / (hertz * seconds)));

    Clip clip(samples_in(seconds));
    float last_sample = 0;
    float last_smoothed = 0;
    float tuned = 0;
    for (std::size_t at = 0; at < clip.size(); ++at) {
        float& place = string[at % string.size()];
        clip[at] = place;
        const float smoothed = kept * (place + last_sample) / 2;
        tuned = tuning * (smoothed - tuned) + last_smoothed;
        last_sample = place;
        last_smoothed = smoothed;
        place = tuned;
    }
    return normalised(std::move(clip), 0.004);
}

Clip join_request(double hertz) {
    struct Mode {
        double pitch;  // as a multiple of `hertz`
        double loudness;
        double fade_seconds;
    };
    // The board's low thud, and then the overtones of a free wooden bar.
    constexpr std::array<Mode, 4> modes{
        {{0.31, 0.5, 0.024}, {1, 1, 0.014}, {2.76, 0.55, 0.007}, {5.4, 0.3, 0.003}}};
    Clip clip(samples_in(0.14));
    for (std::size_t at = 0; at < clip.size(); ++at) {
        const double time = static_cast<double>(at) / sample_rate;
        for (const Mode& mode : modes)
            clip[at] += static_cast<float>(mode.loudness * std::exp(-time / mode.fade_seconds) *
                                           std::sin(2 * std::numbers::pi * hertz * mode.pitch * time));
    }
    return normalised(std::move(clip), 0.0002);
}

void mix_into(Clip& whole, const Clip& part, double at_seconds, float loudness) {
    const std::size_t start = samples_in(at_seconds);
    whole.resize(std::max(whole.size(), start + part.size()));
    for (std::size_t at = 0; at < part.size(); ++at) whole[start + at] += loudness * part[at];
}

}  // namespace qiguan::tui
