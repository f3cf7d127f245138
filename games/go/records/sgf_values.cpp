#include "games/go/records/sgf_values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/sgf_record.h"
#include "games/go/records/amount.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

std::string plain_value(std::string_view value) {
    return to_lower(trim(fold_width(value.substr(0, limits::field_bytes))));
}

bool was_written_by(const sgf::Node& root, std::string_view program) {
    return std::ranges::any_of(root.properties, [&](const Property& property) {
        return property.name == "AP" && plain_value(property.values.front()).starts_with(program);
    });
}

// Fox writes hundredths, and Chinese records count komi in stones, each worth two points: 375 and 3.75 both
// mean 7.5.
std::optional<double> read_sgf_komi(const sgf::Node& root, bool by_territory) {
    constexpr double most_komi_stones = 4;
    if (trim(root.value("KM")).empty()) return 0;
    const auto amount = read_amount(root.value("KM"));
    if (!amount) return std::nullopt;
    double komi = amount->number;
    bool in_stones = amount->in_stones;
    if (!was_written_by(root, "qiguan")) {
        const bool in_hundredths = std::abs(komi) >= (was_written_by(root, "foxwq") ? 25 : 200);
        if (in_hundredths) komi = komi == 350 ? 7 : komi / 100;
        const bool is_quarter = std::abs(std::fmod(komi, 0.5)) == 0.25;
        in_stones |= is_quarter && std::abs(komi) < most_komi_stones && (in_hundredths || !by_territory);
    }
    if (in_stones) komi *= 2;
    return std::abs(komi) > largest_komi ? std::nullopt : std::optional(komi);
}

Result<Vertex> read_sgf_point(std::string_view plain, int size) {
    const auto on_board = [&](char letter) { return letter >= 'a' && letter < 'a' + size; };
    if (plain.size() != 2 || !on_board(plain[0]) || !on_board(plain[1]))
        return fail("\"{0}\" is not a point of a {1}x{1} board.", excerpt(plain), size);
    return vertex_at(plain[0] - 'a', plain[1] - 'a');
}

// A point, or a rectangle such as "aa:cc".
Result<void> place_points(std::string_view value, Stone colour, int size, Placement& placement) {
    const std::string plain = plain_value(value);
    if (plain.empty() || plain == "tt") return {};
    const std::size_t colon = plain.find(':');
    const auto from = read_sgf_point(plain.substr(0, colon), size);
    const auto to = colon == std::string::npos ? from : read_sgf_point(plain.substr(colon + 1), size);
    if (!from || !to) return from ? to.failure() : from.failure();
    const auto [left, right] = std::minmax({column_of(*from), column_of(*to)});
    const auto [top, bottom] = std::minmax({row_of(*from), row_of(*to)});
    for (int y = top; y <= bottom; ++y)
        for (int x = left; x <= right; ++x) placement.put(vertex_at(x, y), colour);
    return {};
}

}  // namespace

std::string sgf_point(Vertex vertex) {
    if (vertex == pass) return {};
    return {static_cast<char>('a' + column_of(vertex)), static_cast<char>('a' + row_of(vertex))};
}

Result<Vertex> read_sgf_move(std::string_view value, int size) {
    const std::string plain = plain_value(value);
    if (plain.empty() || plain == "tt" || plain == "pass") return pass;
    return read_sgf_point(plain, size);
}

Result<int> read_sgf_size(const sgf::Node& root) {
    if (const std::string game = plain_value(root.value("GM")); !game.empty() && parse_int(game) != 1)
        return fail("This SGF record is of game GM[{0}]; Go is GM[1].", excerpt(game));
    const std::string text = plain_value(root.value("SZ"));
    if (text.empty()) return largest_size;
    const std::size_t colon = text.find(':');
    const auto width = parse_int(trim(text.substr(0, colon)));
    const auto height = colon == std::string::npos ? width : parse_int(trim(text.substr(colon + 1)));
    if (!width || !height) return fail("SZ[{0}] is not a board size.", excerpt(text));
    if (width != height || *width < smallest_size || *width > largest_size)
        return fail("A {0}x{1} board is not supported, only square ones from 5x5 to 19x19.", *width, *height);
    return *width;
}

sgf::Node read_sgf_conditions(std::string_view game) {
    sgf::Node conditions = sgf::root_of(game);
    sgf::standardise_root(conditions);
    const auto lacks = [&](std::string_view name) {
        return !conditions.has(name) && game.find(std::string(name) + '[') != std::string_view::npos;
    };
    if (!lacks("KM") && !lacks("RU") && !lacks("HA")) return conditions;
    sgf::Reader reader(game);
    using enum sgf::Reader::Step;
    for (auto step = reader.next(); step && *step != close && *step != end; step = reader.next()) {
        if (*step != node) continue;
        for (const char* name : {"KM", "RU", "HA"})
            if (const Property* found = find_property(reader.node().properties, name);
                found && !conditions.has(name))
                conditions.properties.push_back(*found);
    }
    return conditions;
}

Rules read_sgf_rules(const sgf::Node& conditions, Record& record) {
    Rules rules;
    const std::string_view handicap = trim(conditions.value("HA"));
    if (const auto stones = read_amount(handicap))
        rules.handicap = static_cast<int>(std::clamp<double>(stones->number, 0, most_points - 1));
    else if (!handicap.empty())
        record.remark(msg("HA[{0}] is not a handicap, so none is counted.", excerpt(handicap)));

    const std::string_view name = trim(conditions.value("RU"));
    const auto named = rules_named(name, rules.handicap);
    const auto komi = read_sgf_komi(conditions, named && Rules{named->set}.by_territory());
    rules.komi = std::round(komi.value_or(0) * 4) / 4;
    rules.set = named ? named->set : komi == 7.5 ? RuleSet::chinese : RuleSet::japanese;
    if (!komi)
        record.remark(msg("KM[{0}] is not a komi, so none is counted.", excerpt(conditions.value("KM"))));
    else if (*komi != rules.komi)
        record.remark(
            msg("KM[{0}] is counted as {1}.", excerpt(conditions.value("KM")), points_text(rules.komi)));
    if (!name.empty() && !(named && named->is_exact))
        record.remark(msg("qiguan does not have the rules RU[{0}]. It uses these instead: {1}.",
                          excerpt(name), msg(rules.info().title)));
    return rules;
}

Result<Placement> read_sgf_placement(const sgf::Node& node, int size) {
    Placement placement;
    for (const auto& [name, values] : node.properties) {
        if (name == "PL") {
            const std::string side = plain_value(values.front());
            placement.turn = side.starts_with('w') || side == "2" ? Stone::white : Stone::black;
        }
        if (name != "AB" && name != "AW" && name != "AE") continue;
        const Stone colour = name == "AB" ? Stone::black : name == "AW" ? Stone::white : Stone::empty;
        for (const std::string& value : values)
            if (const auto placed = place_points(value, colour, size, placement); !placed)
                return placed.failure();
    }
    return placement;
}

}  // namespace qiguan::go
