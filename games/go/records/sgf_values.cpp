#include "games/go/records/sgf_values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "core/base/text.h"

namespace qiguan::go {
namespace {

constexpr std::array<std::string_view, 15> other_tag_names{"AN", "BR", "BT", "CP", "GC", "GN", "ON", "OT",
                                                           "PC", "RO", "SO", "TM", "US", "WR", "WT"};
// Prefixes of the names of area-scoring rules.
constexpr std::array<std::string_view, 10> area_rules{"ch",  "cn",  "zh",  "aga",   "nz",
                                                      "new", "goe", "ing", "tromp", "中"};

std::string plain_value(std::string_view value) {
    return to_lower(trim(fold_width(value)));
}

bool was_written_by(const sgf::Node& root, std::string_view program) {
    return std::ranges::any_of(root.properties, [&](const sgf::Property& property) {
        return property.name == "AP" && plain_value(property.values.front()).starts_with(program);
    });
}

// Fox writes hundredths, and Chinese records count komi in stones, each worth two points: 375 and 3.75 both
// mean 7.5.
std::optional<double> read_sgf_komi(const sgf::Node& root) {
    std::string text = plain_value(root.value("KM"));
    if (text.empty()) return 0;
    std::ranges::replace(text, ',', '.');
    auto komi = parse_decimal(text.substr(0, text.find_first_not_of("+-.0123456789")));
    if (!komi) return std::nullopt;
    const double hundredths_from = was_written_by(root, "foxwq") ? 25 : 200;
    if (std::abs(*komi) >= hundredths_from && !was_written_by(root, "qiguan"))
        *komi = *komi == 350 ? 7 : *komi / 100;
    if (std::abs(std::fmod(*komi, 0.5)) == 0.25) *komi *= 2;
    if (std::abs(*komi) > largest_komi) return std::nullopt;
    return std::round(*komi * 2) / 2;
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

bool is_other_tag(std::string_view name) {
    return std::ranges::binary_search(other_tag_names, name);
}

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

Rules read_sgf_rules(const sgf::Node& root, std::vector<Message>& remarks) {
    const auto komi = read_sgf_komi(root);
    if (!komi)
        remarks.push_back(msg("KM[{0}] is not a komi, so none is counted.", excerpt(root.value("KM"))));
    const std::string name = plain_value(root.value("RU"));
    const bool by_area =
        name.empty() ? komi == 7.5 : std::ranges::any_of(area_rules, [&](std::string_view start) {
            return name.starts_with(start);
        });
    return {.japanese = !by_area,
            .komi = komi.value_or(0),
            .handicap = std::clamp(parse_int(plain_value(root.value("HA"))).value_or(0), 0, most_points - 1)};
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
