// Feeds ALSA's default device from a thread of its own. The thread starts with the first sound and sleeps
// between sounds, and the device is held only while something is sounding.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include "tui/sound/mixer.h"

namespace qiguan::tui {

class Speaker {
public:
    void set_gains(Gains gains);
    void play(Cue cue);
    // Whether the last try to open the device failed. Only the very first try is waited for, and briefly.
    bool has_no_device();

private:
    void wake();
    void work(const std::stop_token& stop);
    void play_until_silent(const std::stop_token& stop);
    void take_requests(Mixer& mixer);
    void report_device(bool works);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Gains gains_;
    std::vector<Cue> cues_;
    bool woken_ = false;
    std::optional<bool> device_works_;
    std::jthread thread_;
};

}  // namespace qiguan::tui
