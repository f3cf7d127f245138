#include "games/go/rules/ruleset.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

Result<std::string> read_size(std::string_view typed) {
    const std::string folded = to_lower(fold_width(typed));
    const auto sides = split(folded, 'x');
    const auto size = parse_int(sides.front());
    if (!size || *size < smallest_size || *size > largest_size || sides.size() > 2 ||
        sides.back() != sides[0])
        return fail("The size of a Go board is a number from 5 to 19, not \"{0}\".", excerpt(typed));
    return std::to_string(*size);
}

Result<std::string> read_komi(std::string_view typed) {
    const auto komi = parse_decimal(fold_width(typed));
    if (!komi || std::abs(*komi) > largest_komi || *komi * 4 != std::round(*komi * 4))
        return fail("Komi is a whole, half or quarter number from -361 to 361, such as 6.5, not \"{0}\".",
                    excerpt(typed));
    return points_text(*komi);
}

// A position may come with more stones than the menu offers.
Result<std::string> read_handicap(std::string_view typed) {
    const auto stones = parse_int(fold_width(typed));
    if (!stones || *stones < 0 || *stones >= most_points)
        return fail("A handicap is a number of stones from 0 to 9, not \"{0}\".", excerpt(typed));
    return std::to_string(*stones);
}

double usual_komi(const Rules& rules) {
    if (rules.handicap == 1) return 0;
    if (rules.handicap > 1) return 0.5;
    return rules.info().komi;
}

// The beginnings of names, in lower case and without punctuation.
constexpr std::array<std::pair<NamedRules, std::string_view>, 6> rule_names{{
    {{RuleSet::chinese}, "ch cn zh 中 数子 중국"},
    {{RuleSet::japanese}, "jap jp ja 日 数目 일본"},
    {{RuleSet::korean}, "kor kr 韩 韓 한국"},
    {{RuleSet::aga}, "aga american bga british french 美"},
    {{RuleSet::nz}, "nz newzealand tromp 新西兰"},
    {{RuleSet::chinese, false}, "ing goe stone ancient 应 應"},
}};

// "kopositionalscoreareataxnonesui1whbn1", or the same facts from KataGo's JSON.
std::optional<NamedRules> katago_rules(const std::string& name, int handicap) {
    const auto has = [&name](std::string_view part) { return name.find(part) != std::string::npos; };
    if (!has("scor")) return std::nullopt;
    if (has("territory")) return NamedRules{RuleSet::japanese, has("taxseki")};
    if (!has("area")) return std::nullopt;
    const bool is_exact = !has("taxseki") && !has("taxall") && !has("button1") && !has("buttontrue");
    if (handicap > 1) {
        const bool all_but_one = has("whbn1") || has("bonusn1");
        const bool all = has("whbn") || has("bonusn");
        return NamedRules{all_but_one ? RuleSet::aga : all ? RuleSet::chinese : RuleSet::nz, is_exact};
    }
    if (!has("situational")) return NamedRules{RuleSet::chinese, is_exact};
    return NamedRules{has("sui1") || has("suicidetrue") ? RuleSet::nz : RuleSet::aga, is_exact};
}

Message komi_label(const Options& chosen) {
    const Rules rules = rules_of(chosen);
    return value_of(chosen, "komi") == "auto" ? msg("go|{0} (usual)", komi_name(rules)) : komi_name(rules);
}

}  // namespace

Message stones_worth(double points) {
    const auto eighths = static_cast<int>(std::lround(std::abs(points) * 4));
    const int common = std::gcd(eighths % 8, 8);
    const std::string sign = points < 0 ? "-" : "";
    const std::string whole = sign + std::to_string(eighths / 8);
    const std::string part = std::to_string(eighths % 8 / common) + "/" + std::to_string(8 / common);
    if (eighths % 8 == 0) return Message::verbatim(whole);
    return eighths < 8 ? Message::verbatim(sign + part) : msg("go|{0} and {1}", whole, part);
}

Message komi_name(const Rules& rules) {
    return rules.set == RuleSet::chinese ? msg("either|{0}", rules.komi, stones_worth(rules.komi))
                                         : msg("komi|{0}", rules.komi);
}

std::optional<NamedRules> rules_named(std::string_view name, int handicap) {
    std::string plain = to_lower(fold_width(name.substr(0, limits::field_bytes)));
    std::erase_if(plain, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
    if (const auto described = katago_rules(plain, handicap)) return described;
    for (const auto& [rules, starts] : rule_names)
        for (const std::string_view start : split_words(starts))
            if (plain.starts_with(start))
                return NamedRules{rules.set, rules.is_exact && plain.find("button") == std::string::npos};
    return std::nullopt;
}

std::vector<Option> rule_options() {
    std::vector<OptionValue> sets;
    sets.reserve(rule_sets.size());
    for (const RuleSetInfo& set : rule_sets) sets.push_back({std::string(set.id), msg(set.title)});
    std::vector<OptionValue> sizes;
    for (const int size : {7, 9, 13, 15, 19})
        sizes.push_back(
            {std::to_string(size), Message::verbatim(std::to_string(size) + "x" + std::to_string(size))});
    std::vector<OptionValue> komis{{"auto", msg("go|usual")}};
    for (const char* komi : {"0", "0.5", "5.5", "6.5", "7", "7.5"})
        komis.push_back({komi, Message::verbatim(komi)});
    std::vector<OptionValue> handicaps{{"0", msg("go|none")}, {"1", msg("first move, no komi")}};
    for (int stones = 2; stones <= largest_handicap(largest_size); ++stones)
        handicaps.push_back({std::to_string(stones), msg("go|{0} stones", stones)});
    return {
        {"size", msg("go|Board"), msg("Start on 9x9: a game takes a quarter of an hour."), sizes, "19",
         read_size},
        {"rules", msg("go|Rules"),
         msg("Japanese and Korean rules count territory and prisoners; the others, area."), sets, "chinese"},
        {"komi", msg("Komi"), msg("White's points for moving second: usually 7.5, or 6.5 in Japanese rules."),
         komis, "auto", read_komi, nullptr, komi_label},
        {"handicap", msg("go|Handicap"),
         msg("Black starts with these stones, so the weaker player takes Black."), handicaps, "0",
         read_handicap},
    };
}

Rules rules_of(const Options& options) {
    Rules rules{.handicap = parse_int(value_of(options, "handicap")).value_or(0)};
    const auto* named = std::ranges::find(rule_sets, value_of(options, "rules"), &RuleSetInfo::id);
    if (named != rule_sets.end()) rules.set = static_cast<RuleSet>(named - rule_sets.begin());
    rules.komi = parse_decimal(value_of(options, "komi")).value_or(usual_komi(rules));
    return rules;
}

Result<Diagram> start_of(const Setup& setup) {
    if (!trim(setup.position).empty()) return read_position(setup.position);
    const int size = parse_int(value_of(setup.options, "size")).value_or(largest_size);
    const int handicap = rules_of(setup.options).handicap;
    if (handicap > largest_handicap(size))
        return fail("A {0}x{0} board takes a handicap of at most {1}.", size, largest_handicap(size));
    return handicap_start(size, handicap_stones(size, handicap));
}

Diagram handicap_start(int size, const VertexSet& stones) {
    return {size, {stones, {}}, stones.empty() ? Stone::black : Stone::white};
}

int largest_handicap(int size) {
    if (size < 7) return 1;
    return size == 7 || size % 2 == 0 ? 4 : 9;
}

VertexSet handicap_stones(int size, int handicap) {
    if (handicap < 2) return {};
    const int near = size < 7 ? 1 : size < 12 ? 2 : 3;
    const int far = size - 1 - near;
    const int middle = size / 2;
    const std::array places{vertex_at(near, far),   vertex_at(far, near),    vertex_at(near, near),
                            vertex_at(far, far),    vertex_at(near, middle), vertex_at(far, middle),
                            vertex_at(middle, far), vertex_at(middle, near)};
    const bool centre = handicap > 4 && handicap % 2 == 1;
    VertexSet stones;
    if (centre) stones.insert(vertex_at(middle, middle));
    for (const Vertex place : places)
        if (stones.size() < handicap) stones.insert(place);
    return stones;
}

}  // namespace qiguan::go
