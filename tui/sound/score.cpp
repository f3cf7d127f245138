#include "tui/sound/score.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "core/base/text.h"

namespace qiguan::tui {
namespace {

// Numbered notation, a word to a beat: 1 2 3 5 6 are the scale, ' is an octave up and a comma one down,
// and a dash lets the strings ring.
struct Phrase {
    std::string_view melody;
    std::string_view bass;
};

constexpr std::size_t beats_in_phrase = 16;
constexpr std::array<Phrase, 13> tune_phrases{{
    {"3  -  -  5  6  -  5  -   3  -  2  3  1  -  -  -", "1,  - 5,  - -  - - -  6,, - 3,  - -  -  - -"},
    {"6, -  1  2  3  -  5  3   2  -  -  -  -  -  -  -", "6,, - -   - 1, - - -  5,, - 2,  - 5, 6, - -"},
    {"3  -  -  5  6  -  1' -   6  -  5  6  3  -  -  -", "1,  - 5,  - -  - - -  6,, - 3,  - 6, -  - -"},
    {"2  -  3  5  2  -  1  6,  1  -  -  -  -  -  5  6", "2,  - -   - 5, - - -  1,  - 5,  - 3, -  - -"},
    {"1' -  -  6  1' -  2' -   3' -  2' 1' 6  -  -  -", "6,, - 3,  - 6, - - -  1,  - 5,  - 1  -  - -"},
    {"5  -  6  1' 6  -  5  3   5  -  -  -  -  -  3  5", "3,  - -   - 6, - - -  5,, - 2,  - 5, -  - -"},
    {"6  -  -  1' 5  -  3  -   2  -  3  2  6, -  -  -", "6,, - 3,  - 1, - - -  2,  - -   - 3, -  - -"},
    {"5, -  6, 1  2  -  3  2   1  -  -  -  -  -  -  -", "5,, - -   - 2, - - -  1,  - 5,  - 3, -  - -"},
    {"3' -  -  -  2' -  1' -   6  -  -  -  -  -  -  -", "6,, - -   - -  - - -  -   - 3,  - 6, -  - -"},
    {"2' -  -  -  1' -  6  -   5  -  -  -  -  -  -  -", "5,, - -   - -  - - -  -   - 2,  - 5, -  - -"},
    {"3  -  5  6  1' -  6  5   3  -  2  -  3  -  -  -", "1,  - 5,  - -  - - -  6,, - -   - 3, -  - -"},
    {"2  -  -  3  2  -  6, -   1  -  -  -  1' -  -  -", "2,  - -   - 5, - - -  1,  - 5,  - -  -  - -"},
    {"-  -  -  -  -  -  -  -   -  -  -  -  -  -  -  -", "-   - -   - -  - - -  -   - -   - -  -  - -"},
}};

double pitch_of(std::string_view note) {
    constexpr double keynote_hertz = 293.66;
    constexpr std::array semitones_of_degree{0, 2, 4, 5, 7, 9};
    const auto octaves = std::ranges::count(note, '\'') - std::ranges::count(note, ',');
    return keynote_hertz *
           std::exp2(static_cast<double>(octaves) + semitones_of_degree[note.front() - '1'] / 12.0);
}

void add_note(Clip& clip, std::string_view note, double at_seconds, double ring_seconds, float loudness) {
    if (note != "-") mix_into(clip, pluck(pitch_of(note), ring_seconds), at_seconds, loudness);
}

// Notes at an even pace, the last of which rings on.
Clip run_of(std::string_view notes, double step_seconds, double ring_seconds, float loudness) {
    Clip clip;
    const auto words = split_words(notes);
    for (std::size_t index = 0; index < words.size(); ++index)
        add_note(clip, words[index], step_seconds * static_cast<double>(index),
                 index + 1 == words.size() ? ring_seconds : ring_seconds / 2, loudness);
    return clip;
}

}  // namespace

Clip effect_of(Cue cue) {
    Clip clip;
    switch (cue) {
        case Cue::your_move: break;
        case Cue::move: mix_into(clip, join_request(780), 0, 0.7F); break;
        case Cue::capture:  // one piece strikes the other, and then the board
            mix_into(clip, join_request(1320), 0, 0.55F);
            mix_into(clip, join_request(620), 0.065, 0.8F);
            break;
        case Cue::check:
            mix_into(clip, join_request(780), 0, 0.7F);
            mix_into(clip, run_of("6 3'", 0.11, 0.8, 0.4F), 0.07, 1);
            break;
        case Cue::chat: return run_of("3' 5'", 0.09, 0.45, 0.3F);
        // These wait until the last move has been heard.
        case Cue::win: mix_into(clip, run_of("1 2 3 5 6 - 5 6 1'", 0.1, 1.8, 0.4F), 0.2, 1); break;
        case Cue::loss: mix_into(clip, run_of("3 2 1 6,", 0.28, 2, 0.4F), 0.2, 1); break;
    }
    return clip;
}

std::size_t beats_in_tune() {
    return tune_phrases.size() * beats_in_phrase;
}

Clip tune_at(std::size_t beat) {
    const Phrase& phrase = tune_phrases.at(beat / beats_in_phrase);
    const float accent = beat % 4 == 0 ? 1 : 0.75F;
    Clip clip;
    add_note(clip, split_words(phrase.bass).at(beat % beats_in_phrase), 0, 3.6, 0.16F * accent);
    // The melody comes a moment after the bass, as when one hand rolls a chord.
    add_note(clip, split_words(phrase.melody).at(beat % beats_in_phrase), 0.02, 2.6, 0.26F * accent);
    return clip;
}

}  // namespace qiguan::tui
