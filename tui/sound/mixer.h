// Mixes the effects and the music, a block of samples at a time. No threads and no device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tui/sound/instruments.h"
#include "tui/sound/sound.h"

namespace qiguan::tui {

// Factors on the samples. At 0 that part is off.
struct Gains {
    float effects = 0;
    float music = 0;
};

class Mixer {
public:
    void set_gains(Gains gains) { gains_ = gains; }
    // Tunes never overlap: that of a win or a loss replaces the one before it, and the music waits for it.
    void start(Cue cue);

    bool silent() const;
    void fill(std::span<std::int16_t> block);

private:
    struct Voice {
        Clip clip;
        std::size_t at = 0;

        bool done() const { return at == clip.size(); }
        float next() { return done() ? 0 : clip[at++]; }
    };

    static float next_of_all(std::vector<Voice>& voices);
    float next_of_music();

    Gains gains_;
    std::vector<Voice> effects_;
    Voice fanfare_;
    std::vector<Voice> notes_;
    std::size_t place_in_tune_ = 0;  // in samples
    float music_gain_ = 0;           // ramps towards gains_.music
};

}  // namespace qiguan::tui
