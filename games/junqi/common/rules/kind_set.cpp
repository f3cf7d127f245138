#include "games/junqi/common/rules/kind_set.h"

#include <algorithm>

namespace qiguan::junqi {
namespace {

// Bipartite matching of hidden pieces to kinds, by augmenting paths.
class Matching {
public:
    explicit Matching(const KindSets& pieces) : pieces_(pieces) { assignment_.fill(unknown); }

    std::optional<KindAssignment> find() {
        for (int index = 0; index < army_size; ++index) {
            tried_ = 0;
            if (!assign(index)) return std::nullopt;
        }
        return assignment_;
    }

private:
    bool assign(int index) {
        for (const Kind kind : all_kinds) {
            if (!holds(pieces_[index], kind) || (tried_ & only(kind)) != 0) continue;
            tried_ |= only(kind);
            if (!make_room(kind)) continue;
            assignment_[index] = kind;
            return true;
        }
        return false;
    }

    bool make_room(Kind kind) {
        if (std::ranges::count(assignment_, kind) < full_army[kind]) return true;
        for (int holder = 0; holder < army_size; ++holder)
            if (assignment_[holder] == kind && assign(holder)) return true;
        return false;
    }

    const KindSets& pieces_;
    KindAssignment assignment_;
    KindSet tried_ = 0;
};

}  // namespace

std::optional<KindAssignment> army_within(const KindSets& pieces) {
    return Matching(pieces).find();
}

KindSet possible_kinds(KindSets pieces, int index) {
    const KindSet allowed = pieces[index];
    KindSet possible = 0;
    for (const Kind kind : all_kinds) {
        pieces[index] = only(kind);
        if (holds(allowed, kind) && army_within(pieces)) possible |= only(kind);
    }
    return possible;
}

}  // namespace qiguan::junqi
