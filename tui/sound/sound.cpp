#include "tui/sound/sound.h"

#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/os/tty.h"
#include "tui/sound/speaker.h"

namespace qiguan::tui {
namespace {

Result<std::string> read_volume(std::string_view typed) {
    const std::string folded = fold_width(typed);
    std::string_view number = trim(folded);
    if (number.ends_with('%')) number.remove_suffix(1);
    const int percent = parse_int(trim(number)).value_or(-1);
    if (percent < 0 || percent > 100) return fail("\"{0}\" is not a volume from 0 to 100.", excerpt(typed));
    return std::to_string(percent);
}

Option volume_option(std::string id, Message title, Message help, int usual) {
    Option option{std::move(id), std::move(title), std::move(help), {}, std::to_string(usual), read_volume};
    for (int percent = 10; percent <= 100; percent += 10)
        option.values.push_back({std::to_string(percent), Message::verbatim(std::to_string(percent) + "%")});
    return option;
}

// The square makes equal steps of the setting sound about equal.
float gain_of(const Settings& settings, const std::string& id) {
    if (!settings.is_on(id)) return 0;
    const float share = static_cast<float>(parse_int(settings.get(id + "_volume")).value_or(0)) / 100;
    return share * share;
}

}  // namespace

std::vector<Option> sound_options() {
    return {
        switch_option("sound.effects", msg("Sound effects"),
                      msg("Over SSH or with no sound device, the bell rings for your move and for chat."),
                      true),
        volume_option("sound.effects_volume", msg("Effects volume"),
                      msg("How loud moves, captures, chat and the result are."), 70),
        switch_option("sound.music", msg("Music"), msg("A quiet tune on plucked strings."), false),
        volume_option("sound.music_volume", msg("Music volume"), msg("How loud the music is."), 50),
    };
}

Sound::Sound(const Settings& settings, std::function<void()> bell)
    : bell_(std::move(bell)), speaker_(is_over_ssh() ? nullptr : std::make_unique<Speaker>()) {
    configure(settings);
}

Sound::~Sound() = default;

void Sound::configure(const Settings& settings) {
    const Gains gains{.effects = gain_of(settings, "sound.effects"),
                      .music = gain_of(settings, "sound.music")};
    effects_on_ = gains.effects > 0;
    if (speaker_) speaker_->set_gains(gains);
}

void Sound::play(Cue cue) {
    if (!effects_on_) return;
    if (speaker_) speaker_->play(cue);
    const bool calls_the_player = cue == Cue::your_move || cue == Cue::chat;
    if (calls_the_player && (!speaker_ || speaker_->has_no_device())) bell_();
}

}  // namespace qiguan::tui
