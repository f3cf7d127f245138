// Sound effects and music. It starts no thread and opens no device until there is something to play, and
// keys never wait for the device.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/storage/settings.h"

namespace qiguan::tui {

enum class Cue : std::uint8_t { move, capture, check, your_move, chat, win, loss };

// sound.effects, sound.effects_volume, sound.music and sound.music_volume.
std::vector<Option> sound_options();

class Speaker;

class Sound {
public:
    // Over SSH or with no device, `bell` stands in for Cue::your_move and Cue::chat, and the rest is silent.
    // It is only ever called from within `play`.
    Sound(const Settings& settings, std::function<void()> bell);
    ~Sound();

    // Call it whenever the settings change. It starts or stops the music.
    void configure(const Settings& settings);
    // Cue::your_move has no sound of its own, since the opponent's move was just heard.
    void play(Cue cue);

private:
    std::function<void()> bell_;
    std::unique_ptr<Speaker> speaker_;  // null over SSH
    bool effects_on_ = false;
};

}  // namespace qiguan::tui
