// The pieces on the board and their moves. A position is small, so the search uses copy-make.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include "games/junqi/four/rules/board.h"

namespace qiguan::junqi::four {

// A piece keeps its number for the whole game: 25 for each seat, in the order of its layout.
using PieceId = int;
inline constexpr PieceId no_piece = 4 * army_size;

template <class Value>
using ByPiece = std::array<Value, no_piece>;

constexpr Seat owner_of(PieceId piece) {
    return static_cast<Seat>(piece / army_size);
}
constexpr PieceId first_piece_of(Seat seat) {
    return index_of(seat) * army_size;
}
constexpr auto pieces_of(Seat seat) {
    return std::views::iota(first_piece_of(seat), first_piece_of(seat) + army_size);
}

// The four-player game has no house rules.
constexpr Battle battle_between(Kind attacker, Kind defender) {
    return Rules{}.battle(attacker, defender);
}

inline constexpr int quiet_limit = 70;

struct Move {
    Square from = no_square;
    Square to = no_square;

    bool operator==(const Move&) const = default;
};

class Position {
public:
    Position();

    Seat turn() const { return turn_; }
    int quiet_plies() const { return quiet_plies_; }

    PieceId piece_at(Square square) const { return occupants_[square]; }
    bool is_empty(Square square) const { return occupants_[square] == no_piece; }
    // These two require a piece on the square.
    Kind kind_at(Square square) const { return kinds_[occupants_[square]]; }
    Seat owner_at(Square square) const { return owner_of(occupants_[square]); }

    // no_square once it has left the board.
    Square square_of(PieceId piece) const { return squares_[piece]; }
    // `unknown` if it is hidden from whoever holds this position.
    Kind kind_of(PieceId piece) const { return kinds_[piece]; }
    // no_square if no such piece is known to be on the board.
    Square find(Seat seat, Kind kind) const;

    int pieces_left(Seat seat) const { return left_[seat]; }
    bool is_out(Seat seat) const { return left_[seat] == 0; }
    bool has_lost(Team team) const {
        return is_out(static_cast<Seat>(team)) && is_out(ally_of(static_cast<Seat>(team)));
    }
    bool is_decided() const { return has_lost(Team::first) || has_lost(Team::second); }

    // Whether it is on the board, and not known to be immobile.
    bool may_move(PieceId piece) const {
        return squares_[piece] != no_square && is_mobile(kinds_[piece]) && !is_headquarters(squares_[piece]);
    }

    // Visits the squares one road away, and those along the railways up to and including the first piece.
    void for_each_in_reach(Square from, bool may_turn, const auto& visit) const {
        for (const Square to : links[from].roads) visit(to);
        if (may_turn) return flood_railways(from, [&](Square to, Square /*before*/) { visit(to); });
        const auto& rays = links[from].rays;
        for (std::size_t index = 0; index < rays.size();) {
            visit(rays[index].square);
            index = is_empty(rays[index].square) ? index + 1 : rays[index].if_blocked;
        }
    }
    // Those of them that the piece on `from` may move to or attack.
    void for_each_target(Square from, bool may_turn, const auto& visit) const {
        const Team team = team_of(owner_at(from));
        for_each_in_reach(from, may_turn, [&](Square to) {
            if (is_empty(to) || (team_of(owner_at(to)) != team && !is_camp(to))) visit(to);
        });
    }
    bool reaches(Square from, Square to, bool may_turn) const;
    // A hidden piece may be an engineer.
    std::vector<Square> targets(Square from) const;
    bool has_target(Square from) const;
    std::vector<Move> moves() const;
    // The points that a move passes over, by a railway line or else by a shortest way.
    std::vector<Square> route(Move move) const;

    // Needs both pieces to be known.
    Battle battle(Move move) const {
        return is_empty(move.to) ? Battle::none : battle_between(kind_at(move.from), kind_at(move.to));
    }
    // Moves the pieces, and counts the ply. The turn stays.
    void play(Move move, Battle result);
    void remove_army(Seat seat);

    void put(PieceId piece, Square square);
    void set_kind(PieceId piece, Kind kind) { kinds_[piece] = kind; }
    void set_turn(Seat seat) { turn_ = seat; }
    void set_quiet_plies(int plies) { quiet_plies_ = plies; }

private:
    // Breadth first. Each square is visited with the one from which it was reached.
    void flood_railways(Square from, const auto& visit) const {
        BySquare<bool> seen{};
        search::FixedList<Square, square_count> queue;
        seen[from] = true;
        queue.push_back(from);
        for (std::size_t next = 0; next < queue.size(); ++next)
            for (const Square to : links[queue[next]].rails) {
                if (seen[to]) continue;
                seen[to] = true;
                visit(to, queue[next]);
                if (is_empty(to)) queue.push_back(to);
            }
    }
    void remove(Square square);

    BySquare<std::uint8_t> occupants_;
    ByPiece<Square> squares_;
    ByPiece<Kind> kinds_;
    PerSeat<std::uint8_t> left_;
    Seat turn_ = south;
    int quiet_plies_ = 0;
};

}  // namespace qiguan::junqi::four
