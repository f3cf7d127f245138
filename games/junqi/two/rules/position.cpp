#include "games/junqi/two/rules/position.h"

#include <bit>

#include "core/base/random.h"

namespace qiguan::junqi {
namespace {

constexpr std::uint64_t blue_to_move_key = Random(1).next();
constexpr auto zobrist_keys = [] {
    ByArmy<std::array<std::array<std::uint64_t, square_count>, kind_count + 1>> keys{};
    Random random(2);
    for (auto& army : keys)
        for (auto& kind : army)
            for (auto& key : kind) key = random.next();
    return keys;
}();

}  // namespace

Bitboard Position::find(Unit unit) const {
    Bitboard found = 0;
    for (const Square square : Squares{face_up_[unit.army]})
        if (kinds_[square] == unit.kind) found |= bit(square);
    return found;
}

Bitboard Position::reach(Square from) const {
    const Bitboard taken = occupied();
    const bool may_turn = kinds_[from] == engineer || kinds_[from] == unknown;
    const Bitboard barred = face_up_[army_at(from)] | face_down_ | (taken & camps);
    return (may_turn ? engineer_reach(from, taken) : straight_reach(from, taken)) & ~barred;
}

Bitboard Position::targets(Square from) const {
    Bitboard found = reach(from);
    if (rules_.mode != Mode::flip) return found;
    for (const Square to : Squares{found & face_up()}) {
        const bool allowed = kinds_[to] == flag ? may_take_flag(unit_at(from))
                                                : rules_.battle(kinds_[from], kinds_[to]) != Battle::loses;
        if (!allowed) found ^= bit(to);
    }
    return found;
}

bool Position::may_take_flag(Unit unit) const {
    if (rules_.mode != Mode::flip) return true;
    if (alive({enemy_of(unit.army), mine}) > 0) return false;
    if (rules_.flag_taker == FlagTaker::any) return true;
    if (rules_.flag_taker == FlagTaker::engineer_or_bomb) return unit.kind == engineer || unit.kind == bomb;
    for (int weaker = unit.kind + 1; weaker <= engineer; ++weaker)
        if (alive_[unit.army][weaker] > 0) return false;
    return is_soldier(unit.kind);
}

MoveList Position::moves() const {
    MoveList list;
    for (const Square from : Squares{movers(turn_)})
        for (const Square to : Squares{targets(from)}) list.push_back({from, to});
    for (const Square square : Squares{face_down_}) list.push_back({square, square});
    return list;
}

bool Position::can_act() const {
    for (const Square from : Squares{movers(turn_)})
        if (targets(from) != 0) return true;
    return face_down_ != 0;
}

void Position::play(Move move, Battle result) {
    const Unit mover = unit_at(move.from);
    remove(move.from);
    if (kills_defender(result)) remove(move.to);
    if (!kills_attacker(result)) put(move.to, mover);
    quiet_plies_ = result == Battle::none ? quiet_plies_ + 1 : 0;
    pass();
}

void Position::turn_up(Square square, Unit unit) {
    face_down_ ^= bit(square);
    --hidden_[unit.army][unit.kind];
    --alive_[unit.army][unit.kind];
    put(square, unit);
    quiet_plies_ = 0;
    pass();
}

void Position::pass() {
    turn_ = enemy_of(turn_);
    key_ ^= blue_to_move_key;
}

void Position::put(Square square, Unit unit) {
    kinds_[square] = unit.kind;
    face_up_[unit.army] |= bit(square);
    if (!is_mobile(unit.kind)) immobile_ |= bit(square);
    ++alive_[unit.army][unit.kind];
    key_ ^= zobrist_keys[unit.army][unit.kind][square];
}

void Position::remove(Square square) {
    const Unit unit = unit_at(square);
    kinds_[square] = {};
    face_up_[unit.army] ^= bit(square);
    immobile_ &= ~bit(square);
    --alive_[unit.army][unit.kind];
    key_ ^= zobrist_keys[unit.army][unit.kind][square];
}

void Position::add_hidden(Unit unit) {
    ++hidden_[unit.army][unit.kind];
    ++alive_[unit.army][unit.kind];
}

void Position::relabel(Square square, Kind kind) {
    const Army army = army_at(square);
    remove(square);
    put(square, {army, kind});
}

void Position::set_turn(Army army) {
    if (turn_ != army) pass();
}

std::uint64_t perft(const Position& position, int depth) {
    if (depth == 0) return 1;
    if (position.alive({red, flag}) == 0 || position.alive({blue, flag}) == 0) return 0;
    std::uint64_t count = 0;
    for (const Square from : Squares{position.movers(position.turn())}) {
        const Bitboard targets = position.targets(from);
        if (depth == 1) {
            count += std::popcount(targets);
            continue;
        }
        for (const Square to : Squares{targets}) {
            Position next = position;
            next.play({from, to});
            count += perft(next, depth - 1);
        }
    }
    return count;
}

}  // namespace qiguan::junqi
