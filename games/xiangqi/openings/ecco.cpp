#include "games/xiangqi/openings/ecco.h"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

// A decision tree. A line gives a code, a number of plies, and moves that must all occur within those plies,
// in any order. Red's are in capitals, and | separates alternatives. Of the lines indented under a match, the
// first that matches too refines it. The plies and the order were fitted to the codes of master games.
constexpr std::string_view ecco_tree = R"(
A01 1 A4+5
A02 1 H2+1
A03 1 C2=1
A04 1 C2+2
A05 1 C2+4
A06 1 C2=3
A07 1 C2=7
A08 1 P1+1
A10 1 E3+5
  A11 2 e7+5
  A12 2 e3+5
  A13 2 h8+7
  A14 2 h2+3
    A15 3 P3+1
    A16 3 P7+1
  A20 2 c8=6
  A21 2 c2=4
    A22 3 H8+7
    A23 3 H8+9
    A24 3 R9+1
    A25 3 P3+1
    A26 3 P7+1
  A27 2 c8=5
    A28 9 H2+3 H8+7
      A27 7 C2=4|C8=6
  A29 2 c2=5
  A30 2 c8=4
    A31 3 H2+3
      A32 6 R1=2 p7+1
        A33 7 C2=1
        A34 7 P7+1
  A35 2 c2=6
  A36 2 p7+1
    A37 3 H8+7
    A38 3 P7+1
  A39 2 p3+1
A40 1 H2+3
  A41 2 p7+1
    A42 3 C2=1
    A43 3 C8=6
    A44 3 C8=5|C2=5
    A45 3 P7+1
A50 1 C2=4
  A51 2 h8+7
  A52 2 c2=5
    A53 7 H2+3 H8+7
  A54 2 p7+1
A60 1 C2=6
  A61 2 h8+7
  A62 2 r9+1
  A63 2 c8=5
    A64 5 R1=2
      A65 6 r9+1
B00 1 C2=5
  D00 2 c8=5
    D10 6 R1=2
      D20 6 r9+1
        D22 7 H8+9
        D23 11 R2+4
        D24 8 R2+6
        D25 7 C8=6
        D21 11 A4+5|A6+5
        D26 11 P3+1
          D28 11 P7+1
            D29 12 r1+1
        D27 9 P7+1
      D13 10 r9=8
      D14 10 c2+4
      D15 10 c2=1
      D11 10 r9+1
      D12 10 r1+1
    D03 3 R1+1
    D04 5 R1+1
      D05 8 r9=8 r8+4
    D01 6 r9+1
    D02 6 r9=8
  D50 2 c2=5
  B10 7 h2+3 h8+9|r9+1
    B11 5 c8=6
    B12 7 r9+1 r9=4
      B13 8 C8+2
      B14 8 P7+1
  D51 7 c2=5
    D52 11 R1=2
      D53 11 R2+6
      D55 13 R9=8
    D54 9 R9=8
  B30 7 h2+3 c8=6
    B34 9 R1+1
    B32 7 H8+7 P7+1
    B40 11 C8=6
      B41 11 H8+7
        B42 9 r1=2
          B43 12 P7+1
            B44 13 p7+1
      B45 13 H8+9
    B50 11 C8=7
      B51 12 r9=8
      B52 12 r9+1
      B53 12 r1=2
        B54 14 P3+1 p3+1
          B55 14 c2+4
    B31 9 h8+7 R1=2
      B33 9 R2+6
      B35 9 C8+2
      B36 11 C8+4
  D30 10 h8+7 r9=8 c8+4 c2=5
    D31 8 P3+1
      D32 9 H3+4
      D33 9 H8+7
      D34 9 H8+9
      D35 9 C8+5
      D36 9 P7+1
  D40 11 h8+7 r9=8 c8=9 c2=5
    D41 10 r8+5
    D42 10 R9=8
    D43 10 P3+1 P7+1
  B20 8 h8+7 r9=8 c8=9
    B21 9 r8+5
    B22 9 R1+1
    B23 9 C8+2
    B24 9 C8+4
    B25 9 P3+1 P7+1
  C00 9 h2+3 h8+7
    C68 9 C8=7 P7+1 p7+1
    C30 10 R2+6 P7+1 p7+1
      C31 10 a4+5|a6+5
      C32 10 e3+5|e7+5
      C33 10 r1+1
      C34 10 c2+4
      C35 10 h7+6
        C36 11 H8+7
          C37 12 e3+5
            C38 13 C8+1
            C39 13 C8=9
      C40 10 c8=9
        C41 12 c9-1
          C42 13 H8+7
            C43 14 a4+5
              C44 15 H7+6
              C45 15 C8=9
          C47 13 H8+9
          C48 13 C8=6
          C49 13 P5+1
    C10 9 R1+1
      C11 13 H7+6
      C12 13 C8+2
      C13 13 C8=9
      C14 13 P5+1
    C80 11 C8+2
      C81 10 e7+5
        C82 12 R1=2
          C83 12 c8+2
      C84 11 e3+5
      C85 10 h7+8
        C86 13 C5=6|C5=7|R9+1
    C15 11 R2+4
      C16 9 H8+7|H8+9
    C99 13 C8=9
    C50 11 C8=6
      C51 10 H8+9
        C52 11 p7+1 r1=2
          C53 12 c2+4
      C54 11 R2+6
        C55 12 p7+1 r1=2
        C56 12 p7+1 p3+1
    C17 10 R2+6
      C18 10 H8+7
        C20 10 p7+1 p3+1
          C21 11 R9+1
            C22 13 c2+1
              C23 15 P3+1
              C24 15 P7+1
      C19 9 H8+9
    C90 11 C8+4
      C91 11 P3+1 p3+1
        C93 11 H8+9
          C94 12 a4+5|a6+5
          C95 12 p7+1
          C96 12 p1+1
            C97 13 C8=7
        C98 11 C8=7
        C92 11 H8+7
    C18 13 R2+6 H8+7
    C01 9 H8+7
      C02 11 H7+6
      C03 11 P5+1
        C04 12 c2+4 c8+4
    C60 11 C8=7
      C61 10 p7+1
        C62 11 r1=2
          C63 11 R9=8
            C64 12 c8+4
            C65 12 c2+2
            C66 12 c2+4
        C67 10 c2+2
      C70 10 p3+1
        C71 12 h3+2
          C72 12 P3+1 p1+1
            C73 13 R9+1
              C74 14 e7+5
                C75 15 H3+4
                C76 15 R2+4
              C77 14 e3+5
              C78 16 p1+1 r1+5
          C70 12 P3+1
    C05 9 H8+9
      C06 11 R9+1
  B01 2 h2+3
    B02 7 a4+5
    B03 7 r9+2
    B04 8 c2=1 r1=2
  B05 2 h8+7
    B06 8 r9+1 c8-1
    B07 8 r9=8 c8+4
E00 1 P7+1
  E42 4 p7+1 H8+7 h8+7
    E43 5 E3+5|E7+5
    E44 5 R9+1
    E45 5 C8=9
  E10 2 c2=3
    E11 3 E3+5|E7+5
    E12 3 C8=5
    E13 3 C2=5
      E14 4 e7+5
        E15 5 H8+9
          E16 6 h2+1
      E17 4 c8=5
      E20 4 e3+5
        E21 5 A4+5|A6+5
        E22 5 H2+3
          E23 6 r9+1
            E24 11 r9=2 h2+4 R1=2 H8+7
              E25 14 C8=9 H7+6
                E26 15 r2+6
                E27 15 p9+1
          E30 6 p3+1
            E31 8 p3+1 p3+1
              E32 9 R1=2 H8+9
                E33 10 r9+1
                  E34 11 A4+5|A6+5
                  E35 11 R2+4
                  E36 11 R9=8
        E37 5 H8+9
        E38 5 C5+4
  E01 2 e3+5|e7+5
    E02 3 H8+7
  E03 2 c2=5|c8=5
  E04 2 c2=4|c8=4|c2=6|c8=6
  E40 2 p7+1
    E41 3 H8+7
    E46 3 C2=3
      E47 4 c8=5
      E48 4 c2=5
  E05 2 c8=3
  E06 2 h8+7
    E07 4 H8+7
    E08 3 P3+1
      E09 4 c2=3
)";

struct EccoRule {
    std::size_t indent;
    std::string_view code;
    std::size_t plies;
    std::vector<std::string_view> moves;

    bool matches(std::span<const std::string> played) const {
        played = played.first(std::min(played.size(), plies));
        return std::ranges::all_of(moves, [&](std::string_view wanted) {
            const auto fits = [wanted](const std::string& move) { return wanted.find(move) != wanted.npos; };
            return std::ranges::count_if(played, fits) >= std::ranges::count(moves, wanted);
        });
    }
};

std::vector<EccoRule> read_ecco_rules() {
    std::vector<EccoRule> rules;
    for (const std::string_view line : Lines(ecco_tree.substr(1))) {
        const std::vector<std::string_view> words = split_words(line);
        rules.push_back({line.find_first_not_of(' '),
                         words[0],
                         *parse_unsigned(words[1]),
                         {words.begin() + 2, words.end()}});
    }
    return rules;
}

// WXF, except that a piece is always named by its file, and never as the front or the rear one.
std::string ecco_move_name(const Position& position, Move move) {
    const auto [role, side] = position.at(move.from);
    const int advance = rank_for(side, move.to) - rank_for(side, move.from);
    const int target =
        advance != 0 && moves_straight(role) ? std::abs(advance) : file_number(side, file_of(move.to));
    return {(side == red ? "KAEHRCP" : "kaehrcp")[role],
            static_cast<char>('0' + file_number(side, file_of(move.from))),
            advance == 0  ? '='
            : advance > 0 ? '+'
                          : '-',
            static_cast<char>('0' + target)};
}

std::string_view classify_oriented(std::span<const Move> moves, bool in_mirror) {
    static const std::vector<EccoRule> rules = read_ecco_rules();
    static const Position start = *read_fen(start_fen);
    Position position = start;
    std::vector<std::string> played;
    for (Move move : moves.first(std::min(moves.size(), opening_plies))) {
        if (in_mirror) move = mirrored(move);
        played.push_back(ecco_move_name(position, move));
        position.play(move);
    }
    std::string_view code;
    std::size_t indent = 0;
    for (const EccoRule& rule : rules) {
        if (rule.indent < indent) break;
        if (rule.indent > indent || !rule.matches(played)) continue;
        code = rule.code;
        indent += 2;
    }
    return code;
}

}  // namespace

std::string_view ecco_code(std::span<const Move> moves) {
    if (moves.empty()) return {};
    for (const bool in_mirror : {false, true})
        if (const std::string_view code = classify_oriented(moves, in_mirror); !code.empty()) return code;
    return "A00";
}

}  // namespace qiguan::xiangqi
