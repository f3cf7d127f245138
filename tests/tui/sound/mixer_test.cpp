#include "tui/sound/mixer.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <set>
#include <vector>

#include "tests/support/testing.h"
#include "tui/sound/score.h"

namespace qiguan::tui {
namespace {

std::vector<std::int16_t> mixed(Mixer& mixer, double seconds) {
    std::vector<std::int16_t> samples(static_cast<std::size_t>(seconds * sample_rate));
    mixer.fill(samples);
    return samples;
}

double strength_at(const Clip& clip, double hertz) {
    std::complex<double> sum;
    for (std::size_t at = 0; at < clip.size(); ++at)
        sum += std::polar(1.0, 2 * std::numbers::pi * hertz * at / sample_rate) * double{clip[at]};
    return std::abs(sum);
}

}  // namespace

TEST_CASE("a plucked string is in tune to within five cents") {
    const double ten_cents = std::exp2(10.0 / 1200);
    for (const double hertz : {110.0, 293.66, 880.0}) {
        const Clip clip = pluck(hertz, 1);
        CHECK(strength_at(clip, hertz) > strength_at(clip, hertz * ten_cents));
        CHECK(strength_at(clip, hertz) > strength_at(clip, hertz / ten_cents));
    }
}

TEST_CASE("each effect is audible, distinct, and starts and ends without a click") {
    std::set<Clip> clips;
    for (const Cue cue : {Cue::move, Cue::capture, Cue::check, Cue::chat, Cue::win, Cue::loss}) {
        const Clip clip = effect_of(cue);
        const auto [least, most] = std::ranges::minmax(clip);
        CHECK(std::max(most, -least) > 0.2);
        CHECK(std::max(most, -least) < 1);
        CHECK(clip.front() == 0);
        CHECK(clip.back() == 0);
        clips.insert(clip);
    }
    CHECK(clips.size() == 6);
}

TEST_CASE("every beat of the tune can be played, and the tune ends in a rest") {
    std::size_t sounding = 0;
    for (std::size_t beat = 0; beat < beats_in_tune(); ++beat) sounding += tune_at(beat).empty() ? 0 : 1;
    CHECK(sounding > beats_in_tune() / 3);
    CHECK(tune_at(beats_in_tune() - 1).empty());
}

TEST_CASE("tunes never overlap") {
    Mixer alone;
    alone.set_gains({.effects = 1});
    alone.start(Cue::win);

    Mixer crowded;
    crowded.set_gains({.effects = 1, .music = 1});
    mixed(crowded, 0.5);
    crowded.start(Cue::loss);
    mixed(crowded, 0.5);
    crowded.start(Cue::win);

    CHECK((mixed(crowded, 2) == mixed(alone, 2)));
    mixed(alone, 1);
    mixed(crowded, 1);
    CHECK(alone.silent());
    CHECK(std::ranges::max(mixed(crowded, 0.5)) > 1000);  // the music is back
}

TEST_CASE("music that is switched off fades and falls silent") {
    Mixer mixer;
    CHECK(mixer.silent());
    mixer.set_gains({.music = 1});
    mixed(mixer, 0.3);
    mixer.set_gains({});
    CHECK_FALSE(mixer.silent());
    mixed(mixer, 0.2);
    CHECK(mixer.silent());
}

}  // namespace qiguan::tui
