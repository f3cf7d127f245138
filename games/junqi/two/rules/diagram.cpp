#include "games/junqi/two/rules/diagram.h"

#include <bit>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "games/junqi/common/rules/layout.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

constexpr int most_quiet_plies = 1'000'000;

char symbol_of(Unit unit) {
    if (unit.kind == unknown) return '?';
    return static_cast<char>((unit.army == red ? 'A' : 'a') + unit.kind);
}

Result<Unit> read_symbol(std::string_view text, std::optional<Army> masked) {
    if (text.starts_with('?')) {
        if (masked) return Unit{*masked, unknown};
        return fail("The position hides pieces behind \"?\", so no game can be played from it.");
    }
    const auto kind = text.empty() ? std::nullopt : kind_from_letter(text[0]);
    if (!kind) return fail("\"{0}\" does not start with a piece. The letters are a to l.", excerpt(text));
    return Unit{text[0] < 'a' ? red : blue, *kind};
}

Result<void> read_rank(std::string_view text, int rank, std::optional<Army> masked, Diagram& diagram) {
    int file = 0;
    for (; !text.empty() && file < file_count; text.remove_prefix(1)) {
        if (text[0] >= '1' && text[0] <= '9') {
            file += text[0] - '0';
            continue;
        }
        const bool face_down = text[0] == '*';
        if (face_down) text.remove_prefix(1);
        const auto unit = read_symbol(text, masked);
        if (!unit) return fail("Rank {0} of the position: {1}", rank + 1, unit.error());
        const Square square = square_at(file++, rank);
        if (!face_down) {
            diagram.position.put(square, *unit);
            continue;
        }
        diagram.position.put_face_down(square);
        diagram.face_down[square] = *unit;
        if (unit->kind != unknown) diagram.position.add_hidden(*unit);
    }
    if (file != file_count || !text.empty())
        return fail("Rank {0} of the position is not 5 points wide.", rank + 1);
    return {};
}

// If face-down pieces have no letter, their kinds can be inferred only while all fifty are on the board.
Result<void> fill_pool(Diagram& diagram) {
    Position& position = diagram.position;
    bool lettered = true;
    for (const Square square : Squares{position.face_down()})
        lettered &= diagram.face_down[square].kind != unknown;
    if (lettered) return {};
    if (std::popcount(position.occupied()) != 2 * army_size)
        return fail("The position does not say which pieces are still face down.");
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds)
            while (position.alive({army, kind}) < full_army[kind]) position.add_hidden({army, kind});
    return {};
}

Result<void> check_army(const Position& position, Army army) {
    const bool dark = position.rules().mode == Mode::dark;
    if (!dark && position.alive({army, unknown}) > 0) return fail("Only a dark game has \"?\" pieces.");
    if (std::popcount(position.pieces(army)) > army_size)
        return fail("{0} has more than 25 pieces.", name_of(army));
    for (const Kind kind : all_kinds)
        if (position.alive({army, kind}) > full_army[kind])
            return fail("{0} has too many of one piece: an army has {1} x {2}.", name_of(army),
                        full_army[kind], name_of(kind));
    // Deductions assumes that mines and flags stand where a layout may put them.
    for (const Square square : Squares{dark ? position.pieces(army) & ~position.movers(army) : 0}) {
        const Unit unit = position.unit_at(square);
        if (is_mobile(unit.kind)) continue;
        if (const auto placed = check_place(unit, square, text_of(square)); !placed) return placed.failure();
    }
    return {};
}

}  // namespace

std::string text_of(const Diagram& diagram) {
    const Position& position = diagram.position;
    std::string text;
    for (int rank = rank_count - 1; rank >= 0; --rank) {
        for (int file = 0; file < file_count; ++file) {
            const Square square = square_at(file, rank);
            if (has(position.face_down(), square))
                (text += '*') += symbol_of(diagram.face_down[square]);
            else if (has(position.face_up(), square))
                text += symbol_of(position.unit_at(square));
            else if (file > 0 && !has(position.occupied(), square_at(file - 1, rank)))
                ++text.back();
            else
                text += '1';
        }
        text += rank > 0 ? '/' : ' ';
    }
    text += diagram.colours_chosen ? id_of(position.turn()).front() : '-';
    if (position.quiet_plies() > 0) text += ' ' + std::to_string(position.quiet_plies());
    return text;
}

Result<Diagram> read_diagram(std::string_view text, Rules rules, std::optional<Army> masked) {
    const std::string folded = fold_width(text);
    const auto fields = split_words(folded);
    if (fields.size() < 2 || fields.size() > 3)
        return fail(
            "A Junqi position is the board, the side to move (r, b or -) and perhaps a count of quiet "
            "plies.");
    const auto ranks = split(fields[0], '/');
    if (ranks.size() != rank_count)
        return fail("A Junqi position has 12 ranks, and this one has {0}.", ranks.size());
    if (fields[0].find('*') != std::string_view::npos) rules.mode = Mode::flip;

    Diagram diagram{Position(rules)};
    Position& position = diagram.position;
    for (int row = 0; row < rank_count; ++row)
        if (const auto read = read_rank(ranks[row], rank_count - 1 - row, masked, diagram); !read)
            return read.failure();
    if (const auto filled = fill_pool(diagram); !filled) return filled.failure();
    for (const Army army : both_armies)
        if (const auto checked = check_army(position, army); !checked) return checked.failure();
    if (position.alive({red, flag}) + position.alive({blue, flag}) == 0)
        return fail("Neither side has a flag.");

    const std::string side = to_lower(fields[1]);
    diagram.colours_chosen = side != "-";
    if (side == "b" || side == "blue")
        position.set_turn(blue);
    else if (side != "r" && side != "red" && (side != "-" || position.face_down() == 0))
        return fail("The side to move is r or b, or - before the first flip, not \"{0}\".", excerpt(side));

    const auto quiet = fields.size() == 3 ? parse_int(fields[2]) : 0;
    if (!quiet || *quiet < 0 || *quiet > most_quiet_plies)
        return fail("\"{0}\" is not a count of quiet plies.", excerpt(fields[2]));
    position.set_quiet_plies(*quiet);
    return diagram;
}

Diagram deal_face_down(const Rules& rules, std::uint64_t seed) {
    std::vector<Unit> units;
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds) units.insert(units.end(), full_army[kind], {army, kind});
    Random(seed).shuffle(units);

    Diagram diagram{Position(rules), false};
    auto unit = units.begin();
    for (const Square square : Squares{all_squares & ~camps}) {
        diagram.position.put_face_down(square);
        diagram.position.add_hidden(*unit);
        diagram.face_down[square] = *unit++;
    }
    return diagram;
}

}  // namespace qiguan::junqi
