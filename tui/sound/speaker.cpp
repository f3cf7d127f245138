#include "tui/sound/speaker.h"

#include <alsa/asoundlib.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <system_error>

namespace qiguan::tui {
namespace {

constexpr std::chrono::milliseconds block_time{10};
constexpr int blocks_buffered = 8;
using SampleBlock = std::array<std::int16_t, sample_rate * block_time.count() / 1000>;

// ALSA's default error handler would print across the board.
void ignore_alsa_error(const char*, int, const char*, int, const char*, ...) {}

class SoundDevice {
public:
    SoundDevice() {
        snd_lib_error_set_handler(ignore_alsa_error);
        snd_pcm_t* opened = nullptr;
        if (snd_pcm_open(&opened, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK) < 0) return;
        pcm_.reset(opened);
        const std::chrono::microseconds latency = block_time * blocks_buffered;
        if (snd_pcm_set_params(opened, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED, 1, sample_rate, 1,
                               latency.count()) < 0)
            pcm_.reset();
    }

    bool works() const { return pcm_ != nullptr; }

    // A device that fails or stalls is given up, so that it cannot keep the program from quitting.
    void write(std::span<const std::int16_t> samples) {
        constexpr int timeout_ms = 1000;
        while (pcm_ && !samples.empty()) {
            long outcome = snd_pcm_writei(pcm_.get(), samples.data(), samples.size());
            if (outcome > 0) {
                samples = samples.subspan(outcome);
                continue;
            }
            if (outcome == 0 || outcome == -EAGAIN) outcome = snd_pcm_wait(pcm_.get(), timeout_ms);
            if (outcome == 0 ||
                (outcome < 0 && snd_pcm_recover(pcm_.get(), static_cast<int>(outcome), 1) < 0))
                pcm_.reset();
        }
    }

private:
    std::unique_ptr<snd_pcm_t, int (*)(snd_pcm_t*)> pcm_{nullptr, snd_pcm_close};
};

}  // namespace

void Speaker::set_gains(Gains gains) {
    const std::lock_guard lock(mutex_);
    gains_ = gains;
    if (gains.music > 0) wake();
}

void Speaker::play(Cue cue) {
    const std::lock_guard lock(mutex_);
    cues_.push_back(cue);
    wake();
}

bool Speaker::has_no_device() {
    // ALSA says within a few milliseconds that it has no device. A slower answer is a sound server's.
    constexpr std::chrono::milliseconds timeout{25};
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, timeout, [this] { return device_works_.has_value(); })) device_works_ = true;
    return !*device_works_;
}

void Speaker::wake() {
    woken_ = true;
    try {
        if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    } catch (const std::system_error&) {
        device_works_ = false;
    }
    changed_.notify_all();
}

void Speaker::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return woken_; }) && !stop.stop_requested()) {
        lock.unlock();
        play_until_silent(stop);
        lock.lock();
    }
}

void Speaker::play_until_silent(const std::stop_token& stop) {
    SoundDevice device;
    Mixer mixer;
    auto not_before = std::chrono::steady_clock::now() - block_time * blocks_buffered;
    // Closing drops what the device has not played yet, so silence has to push the sound through first.
    for (int silent_blocks = 0; device.works() && silent_blocks < 3 * blocks_buffered;) {
        if (stop.stop_requested()) return;
        report_device(true);
        take_requests(mixer);
        silent_blocks = mixer.silent() ? silent_blocks + 1 : 0;
        SampleBlock block;
        mixer.fill(block);
        device.write(block);
        // A real device blocks, which sets the pace. This keeps a null device from using a whole core.
        std::this_thread::sleep_until(not_before += block_time / 2);
    }
    if (!device.works()) report_device(false);
}

void Speaker::take_requests(Mixer& mixer) {
    std::vector<Cue> cues;
    {
        const std::lock_guard lock(mutex_);
        mixer.set_gains(gains_);
        cues.swap(cues_);
        woken_ = false;
    }
    for (const Cue cue : cues) mixer.start(cue);
}

void Speaker::report_device(bool works) {
    const std::lock_guard lock(mutex_);
    device_works_ = works;
    if (!works) {
        cues_.clear();
        woken_ = false;
    }
    changed_.notify_all();
}

}  // namespace qiguan::tui
