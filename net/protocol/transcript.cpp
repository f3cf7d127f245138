#include "net/protocol/transcript.h"

#include <algorithm>
#include <utility>

#include "core/base/fields.h"
#include "core/base/limits.h"
#include "net/crypto/hash.h"

namespace qiguan::net {
namespace {

// The rest of a save has room for the log and the chat.
constexpr std::size_t most_transcript_bytes = limits::file_bytes / 4;

std::string text_of(const Step& step) {
    return encode_fields(step.fields({}));
}

bool is_printable_ascii(const std::string& word) {
    return std::ranges::all_of(word, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

}  // namespace

Fields Step::fields(Fields prefix) const {
    prefix.insert(prefix.end(), {word_for(seat), tag});
    prefix.insert(prefix.end(), words.begin(), words.end());
    return prefix;
}

Result<Step> Step::read(FieldReader& line) {
    Step step{line.seat(), line.text(), line.rest()};
    // Anything else might not come back from a save as it went in.
    if (!line.complete() || step.words.empty() || !std::ranges::all_of(step.fields({}), is_printable_ascii))
        return line.malformed();
    return step;
}

Result<void> Transcript::check_room(const Step& step) const {
    if (bytes_ + text_of(step).size() <= most_transcript_bytes) return {};
    return fail("The game's record of messages has reached {0} MiB.", most_transcript_bytes >> 20);
}

void Transcript::append(Step step) {
    const std::string text = text_of(step);
    heads_.push_back(hash_of({"step", head(), text}));
    bytes_ += text.size();
    given_count_ += step.is_given() ? 1 : 0;
    steps_.push_back(std::move(step));
}

Step Transcript::tagged(Seat seat, Fields words, std::string_view key) const {
    std::string tag = hash_of({"tag", key, head(), encode_fields(words)}).substr(0, 2 * nonce_bytes);
    return {seat, std::move(tag), std::move(words)};
}

}  // namespace qiguan::net
