#include "games/junqi/four/rules/board.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/base/text.h"

namespace qiguan::junqi::four {
namespace {

constexpr int first_file = 6;  // of South's arm

// South's railways. The other seats' are the same, turned.
constexpr std::array<std::string_view, 5> railway_lines{"g2 h2 i2 j2 k2", "g6 h6 i6 j6 k6",
                                                        "g2 g3 g4 g5 g6 g7 g9 g11 g12 g13 g14 g15 g16",
                                                        "i6 i7 i9 i11 i12", "g2 g3 g4 g5 g6 f7 e7 d7 c7 b7"};

// From a seat's arm to that of the next.
constexpr Point turned(Point point, int turns) {
    for (; turns > 0; --turns) point = {point.y, board_side - 1 - point.x};
    return point;
}

constexpr BySquare<Point> square_points = [] {
    BySquare<Point> points{};
    for (int index = 0; index < 4 * arm_size; ++index) {
        const ArmSquare square = arm_square(all_squares[index]);
        points[index] =
            turned({first_file + file_of(square), board_side - 1 - rank_of(square)}, index / arm_size);
    }
    for (int index = 0; index < 9; ++index)
        points[4 * arm_size + index] = {first_file + index % 3 * 2, first_file + index / 3 * 2};
    return points;
}();

constexpr auto point_squares = [] {
    std::array<std::array<Square, board_side>, board_side> squares{};
    for (auto& row : squares) row.fill(no_square);
    for (const Square square : all_squares)
        squares[square_points[square].y][square_points[square].x] = square;
    return squares;
}();

using Ray = std::vector<Square>;

// For each square, the ways from it to the ends of its lines.
BySquare<std::vector<Ray>> railway_rays() {
    BySquare<std::vector<Ray>> rays;
    for (const Seat seat : all_seats)
        for (const std::string_view names : railway_lines) {
            Ray line;
            for (const std::string_view name : split_words(names))
                line.push_back(*square_of(turned(point_of(*read_square(name)), index_of(seat))));
            for (int direction = 0; direction < 2; ++direction, std::ranges::reverse(line))
                for (auto start = line.begin(); start + 1 != line.end(); ++start)
                    rays[*start].emplace_back(start + 1, line.end());
        }
    return rays;
}

// The rays form a tree, which is written depth first.
void add_rays(Links& from, std::vector<Ray> rays) {
    std::ranges::sort(rays);
    std::vector<std::size_t> depths;
    const Ray* previous = nullptr;
    for (const Ray& ray : rays) {
        std::size_t depth = previous ? std::ranges::mismatch(ray, *previous).in1 - ray.begin() : 0;
        if (depth == 0) from.rails.push_back(ray.front());
        for (; depth < ray.size(); ++depth) {
            from.rays.push_back({ray[depth], 0});
            depths.push_back(depth);
        }
        previous = &ray;
    }
    for (std::size_t index = 0; index < depths.size(); ++index) {
        std::size_t next = index + 1;
        while (next < depths.size() && depths[next] > depths[index]) ++next;
        from.rays[index].if_blocked = static_cast<std::uint8_t>(next);
    }
}

BySquare<Links> all_links() noexcept {
    BySquare<Links> all{};
    const auto rays = railway_rays();
    for (const Square square : all_squares) add_rays(all[square], rays[square]);
    constexpr Bitboard red_half = (Bitboard{1} << arm_size) - 1;
    for (const Seat arm : all_seats)
        for (const ArmSquare from : Squares{red_half})
            for (const ArmSquare to : Squares{adjacency[from].neighbours & red_half})
                if (Links& own = all[square_in(arm, from)];
                    std::ranges::count(own.rails, square_in(arm, to)) == 0)
                    own.roads.push_back(square_in(arm, to));
    return all;
}

}  // namespace

const BySquare<Links> links = all_links();

Point point_of(Square square) {
    return square_points[square];
}

std::optional<Square> square_of(Point point) {
    if (std::min(point.x, point.y) < 0 || std::max(point.x, point.y) >= board_side) return std::nullopt;
    const Square square = point_squares[point.y][point.x];
    return square == no_square ? std::nullopt : std::optional(square);
}

std::string text_of(Square square) {
    const Point point = point_of(square);
    return static_cast<char>('a' + point.x) + std::to_string(board_side - point.y);
}

std::optional<Square> read_square(std::string_view text) {
    const auto rank = text.size() < 2 ? std::nullopt : parse_int(text.substr(1));
    if (!rank || *rank < 1) return std::nullopt;
    return square_of({text[0] - 'a', board_side - *rank});
}

}  // namespace qiguan::junqi::four
