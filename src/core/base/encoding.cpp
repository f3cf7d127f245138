#include "core/base/encoding.h"

#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "core/base/text.h"

// uchardet needs a paragraph to tell the East Asian encodings apart, and a record often has just two names.
// So each of them is tried, and the reading with the most everyday characters wins.

namespace qiguan {
namespace {

constexpr std::size_t encoding_sample_bytes = 1 << 14;
constexpr const char* western_encoding = "WINDOWS-1252";

// What a character adds to the score of a reading.
constexpr int everyday_character = 3;  // on top of the next
constexpr int common_character = 2;
constexpr int rare_character = -2;
constexpr int broken_character = -6;

// Frequent in any text, in surnames, or in the records of board games.
constexpr std::u32string_view everyday_characters =
    U"的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用"
    U"道行所然家种事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心本前开但因只从想实日军者"
    U"意无力与长把机十民第公此已工使情明性知全三又关点正业外将两高间由问很最重并物手应战向头文体美相见被利什"
    U"二等或新己制身果加西月话合回特代内信表化老给世位次度门任常先海通教原东声提立及比员解水名真论处走义各入"
    U"几口认条平系气题活更别打女变四神总何电数安少报才结反受目太量再感建做接必场件计期市直德命山金克许区保至"
    U"队形便空决展马科司五非则听白却界达光放强即难且思王象完式色路记南品告类求程北边死张该交万取格望术领共确"
    U"传师观清今切院让候带争运飞风步改收根干言联持组每车亲极林快办元英士近失转夫令准布始存未远叫台单字爱击流"
    U"兵连团价华城石级府离亚请技际约复究线官火断精满消越容照须九增研写八功包片史轻易早曾除找装广显李标谈吃图"
    U"念六引历首局突专号尽另周较注语仅考落青随选列武红响虽推势参希古众构房半节土投案黑维划敌致陈律足态护七兴"
    U"棋围谱弈胜负盘赛杯届轮冠段炮卒帅仕退劫贴执妙攻守杀残省京川江河湖州浙吉龙刘杨黄赵吴徐孙胡朱郭罗郑梁谢宋"
    U"唐韩冯邓曹彭蒋吕柳洪聂柯洁荣钦银俊伟杰勇辉宇昌浩朴崔申井田藤村木野佐坊"
    U"這個們來為國說時會對於著過發後裡種經麼學現當沒動還進樣開從實軍無與長機關點業將兩間問應戰頭體見話給門東"
    U"聲員論處義幾條氣題別變總電數報結場計許區隊決馬則達強難記邊張萬師觀讓爭運飛風聯組車極單擊連團華級請線斷"
    U"圖號較選紅勢陳圍譜勝負盤賽屆輪帥殺殘龍劉楊黃趙吳孫羅鄭謝韓呂榮欽銀傑臺灣錦標傌俥砲包黒戦対囲碁聖薬沢"
    U"이다는의에을를하가고한지로기서사은도자리대어시수인나일정적아그있구국부해보전상주제들것게장스라소성우면"
    U"과만"
    U"원동여요신거문내무경마화세계선회조위비연중공없않했었였니습합입까죠네바둑흑백승패불집반단급김박최강윤임"
    U"오안"
    U"송류홍창호돌환진훈현영민준재석철희용태배결차전년월분초덤판점치유명실방개관생학모미음때말좋잘저너터트드"
    U"프";

struct CodeRange {
    int first;
    int last;
    int score;
};

struct Candidate {
    const char* name;
    int lowest_trail;                 // of the characters in the ranges
    std::array<CodeRange, 3> ranges;  // of two-byte codes; the rest are rare
    bool japanese = false;
};

// Signs, the common characters and the less common ones, as each standard sorts them. The first wins a tie.
constexpr std::array<Candidate, 5> encoding_candidates{{
    {"GB18030",
     0xa1,
     {{{0xa1a1, 0xa3fe, common_character}, {0xb0a1, 0xd7fe, common_character}, {0xd8a1, 0xf7fe, 0}}}},
    {"BIG5",
     0x40,
     {{{0xa140, 0xa343, common_character}, {0xa440, 0xc67e, common_character}, {0xc940, 0xf9fe, -1}}}},
    {"CP932",
     0x40,
     {{{0x8140, 0x8396, common_character}, {0x889f, 0x9872, common_character}, {0x989f, 0xeaa4, -1}}},
     true},
    {"CP949", 0xa1, {{{0xa1a1, 0xa4d3, 1}, {0xb0a1, 0xc8fe, common_character}, {0xcaa1, 0xfdfe, -1}}}},
    {"EUC-JP", 0xa1, {{{0xa1a1, 0xa5fe, 1}, {0xb0a1, 0xcfd3, 1}, {0xd0a1, 0xf4a6, -1}}}, true},
}};

// Files are written in the vendors' supersets of the standards that their labels name. Shift_JIS proper would
// also turn the backslash into a yen sign.
constexpr std::array<std::pair<std::string_view, const char*>, 14> wider_encodings{{
    {"gb", "GB18030"},
    {"euccn", "GB18030"},
    {"cp936", "GB18030"},
    {"big5hkscs", "BIG5-HKSCS"},
    {"big5", "BIG5"},
    {"shiftjis", "CP932"},
    {"sjis", "CP932"},
    {"euckr", "CP949"},
    {"ksc", "CP949"},
    // Editors put these on whatever they are given.
    {"utf", ""},
    {"ucs", ""},
    {"unicode", ""},
    {"iso88591", ""},
    {"latin1", ""},
}};

std::string encoding_for_label(std::string_view label) {
    std::string key = to_lower(trim(label));
    std::erase_if(key, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    if (key.size() > std::string_view("iso88591").size() && key.starts_with("iso8859"))
        return std::string(label);
    for (const auto& [start, name] : wider_encodings)
        if (key.starts_with(start)) return name;
    return key.find('/') == std::string::npos ? std::string(trim(label)) : "";
}

// Where `mend` is set, a byte that does not fit becomes U+FFFD.
std::optional<std::string> run_iconv(std::string_view bytes, const std::string& encoding, bool mend) {
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);

    // Told of much more input than the buffer can take, glibc converts far ahead and throws the work away.
    constexpr std::size_t chunk_bytes = 1024;
    constexpr std::size_t longest_character = 4;
    std::array<char, chunk_bytes * longest_character> buffer{};
    const std::size_t unit = encoding.starts_with("UTF-16") ? 2 : 1;
    std::string text;
    while (!bytes.empty()) {
        char* input = const_cast<char*>(bytes.data());
        std::size_t input_left = std::min(bytes.size(), chunk_bytes);
        char* output = buffer.data();
        std::size_t output_left = buffer.size();
        iconv(converter.get(), &input, &input_left, &output, &output_left);
        text.append(buffer.data(), output);
        if (input != bytes.data()) {
            bytes.remove_prefix(input - bytes.data());
            continue;
        }
        if (!mend) return std::nullopt;
        text += "\ufffd";
        bytes.remove_prefix(std::min(unit, bytes.size()));
    }
    return text;
}

bool is_high_byte(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80;
}

// From the first byte that is not ASCII, with one before it for context.
std::string_view telling_sample(std::string_view bytes) {
    const std::size_t first = std::ranges::find_if(bytes, is_high_byte) - bytes.begin();
    return bytes.substr(first > 0 ? first - 1 : 0, encoding_sample_bytes);
}

int score_of_codes(std::string_view bytes, const Candidate& candidate) {
    int score = 0;
    for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
        const int lead = static_cast<unsigned char>(bytes[at]);
        if (lead < 0x80) continue;
        if (candidate.name == std::string_view("CP932") && lead > 0xa0 && lead < 0xe0) {
            score += rare_character;  // half-width katakana
            continue;
        }
        const int trail = static_cast<unsigned char>(bytes[++at]);
        const auto* range = std::ranges::find_if(candidate.ranges, [&](const CodeRange& known) {
            return trail >= candidate.lowest_trail && (lead << 8 | trail) >= known.first &&
                   (lead << 8 | trail) <= known.last;
        });
        score += range == candidate.ranges.end() ? rare_character : range->score;
    }
    return score;
}

int score_of_reading(std::string_view bytes, const Candidate& candidate) {
    static const std::u32string everyday = [] {
        std::u32string sorted(everyday_characters);
        std::ranges::sort(sorted);
        return sorted;
    }();
    const auto text = run_iconv(bytes, candidate.name, true);
    if (!text) return INT32_MIN;
    int score = score_of_codes(bytes, candidate);
    for (const char32_t character : to_code_points(*text)) {
        const bool kana = character >= U'ぁ' && character <= U'ー';
        if (character == U'\ufffd') score += broken_character;
        if ((kana && candidate.japanese) || std::ranges::binary_search(everyday, character))
            score += everyday_character;
    }
    return score;
}

// An accented letter stands next to a plain one.
int score_as_western(std::string_view bytes) {
    const auto is_letter = [&](std::size_t at) {
        return at < bytes.size() && (bytes[at] | 0x20) >= 'a' && (bytes[at] | 0x20) <= 'z';
    };
    int score = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at)
        if (is_high_byte(bytes[at])) score += is_letter(at - 1) || is_letter(at + 1) ? 1 : -1;
    return score;
}

std::string uchardet_guess(std::string_view bytes) {
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    return encoding_for_label(uchardet_get_charset(detector.get()));
}

// As when a server cuts a comment off in the middle of a character.
bool is_damaged_utf8(std::string_view bytes) {
    int sound = 0;
    int broken = 0;
    for (const char32_t character : to_code_points(telling_sample(bytes)))
        if (character >= 0x80) ++(character == U'\ufffd' ? broken : sound);
    return sound >= 3 && sound >= 2 * broken;
}

// "UTF-16LE" or "UTF-16BE" for text that starts with a byte-order mark or with ASCII in two bytes; or null.
const char* utf16_order(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
    if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
    constexpr std::size_t telling_characters = 4;
    if (bytes.size() < 2 * telling_characters) return nullptr;
    const bool big_endian = bytes[0] == 0;
    for (std::size_t at = 0; at < 2 * telling_characters; ++at)
        if ((bytes[at] == 0) != ((at % 2 == 0) == big_endian)) return nullptr;
    return big_endian ? "UTF-16BE" : "UTF-16LE";
}

std::optional<std::string> decoded_with_mark(std::string_view bytes, std::string_view label) {
    if (const char* order = utf16_order(bytes)) return run_iconv(bytes, order, true);
    if (is_utf8(bytes)) return std::string(bytes);
    if (bytes.starts_with("\ufeff")) bytes.remove_prefix(3);
    if (const std::string encoding = encoding_for_label(label); !encoding.empty())
        if (auto text = run_iconv(bytes, encoding, false)) return text;
    return run_iconv(bytes, is_damaged_utf8(bytes) ? "UTF-8" : guess_encoding(bytes), true);
}

}  // namespace

std::string guess_encoding(std::string_view bytes) {
    constexpr int enough_for_uchardet = 24;
    const std::string_view sample = telling_sample(bytes);
    std::string best = western_encoding;
    int best_score = score_as_western(sample);
    for (const Candidate& candidate : encoding_candidates) {
        const int score = score_of_reading(sample, candidate);
        if (score <= best_score) continue;
        best = candidate.name;
        best_score = score;
    }
    const auto high_bytes = std::ranges::count_if(sample, is_high_byte);
    if (best_score * 2 >= high_bytes || high_bytes < enough_for_uchardet) return best;
    const std::string other = uchardet_guess(sample);
    return other.empty() ? best : other;
}

std::optional<std::string> convert_to_utf8(std::string_view bytes, std::string_view encoding) {
    return run_iconv(bytes, std::string(encoding), false);
}

std::string decode_text(std::string_view bytes, std::string_view label) {
    auto text = decoded_with_mark(bytes, label);
    // iconv may lack the encoding, and lets some invalid UTF-8 through.
    if (!text || !is_utf8(*text)) text = to_utf8(to_code_points(text ? *text : bytes));
    if (text->starts_with("\ufeff")) text->erase(0, 3);
    return *std::move(text);
}

}  // namespace qiguan
