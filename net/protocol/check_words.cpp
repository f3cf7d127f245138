#include "net/protocol/check_words.h"

#include <array>

namespace qiguan::net {
namespace {

constexpr int bits_per_word = 6;
constexpr std::array<const char*, 1 << bits_per_word> check_vocabulary{
    translatable("check|tiger"),    translatable("check|panda"),    translatable("check|horse"),
    translatable("check|rabbit"),   translatable("check|monkey"),   translatable("check|dragon"),
    translatable("check|snake"),    translatable("check|fish"),     translatable("check|eagle"),
    translatable("check|duck"),     translatable("check|frog"),     translatable("check|camel"),
    translatable("check|wolf"),     translatable("check|turtle"),   translatable("check|butterfly"),
    translatable("check|elephant"), translatable("check|apple"),    translatable("check|peach"),
    translatable("check|lemon"),    translatable("check|grape"),    translatable("check|banana"),
    translatable("check|rice"),     translatable("check|noodle"),   translatable("check|tea"),
    translatable("check|honey"),    translatable("check|ginger"),   translatable("check|onion"),
    translatable("check|bread"),    translatable("check|bamboo"),   translatable("check|lotus"),
    translatable("check|willow"),   translatable("check|rose"),     translatable("check|river"),
    translatable("check|mountain"), translatable("check|island"),   translatable("check|forest"),
    translatable("check|desert"),   translatable("check|cloud"),    translatable("check|snow"),
    translatable("check|thunder"),  translatable("check|moon"),     translatable("check|star"),
    translatable("check|fire"),     translatable("check|wind"),     translatable("check|gold"),
    translatable("check|pearl"),    translatable("check|silk"),     translatable("check|paper"),
    translatable("check|lantern"),  translatable("check|bridge"),   translatable("check|tower"),
    translatable("check|boat"),     translatable("check|train"),    translatable("check|bicycle"),
    translatable("check|kite"),     translatable("check|drum"),     translatable("check|piano"),
    translatable("check|mirror"),   translatable("check|umbrella"), translatable("check|window"),
    translatable("check|ladder"),   translatable("check|hammer"),   translatable("check|pillow"),
    translatable("check|candle"),
};

}  // namespace

Message check_words_for(std::uint64_t bits) {
    const auto word = [bits](int place) {
        return msg(check_vocabulary[(bits >> (64 - bits_per_word * place)) % check_vocabulary.size()]);
    };
    return msg("check|{0}, {1}, {2}, {3}", word(1), word(2), word(3), word(4));
}

}  // namespace qiguan::net
