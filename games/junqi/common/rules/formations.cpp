#include "games/junqi/common/rules/formations.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace qiguan::junqi {
namespace {

struct Formation {
    const char* name;
    std::string_view ranks;
};

constexpr std::array formations{
    Formation{translatable("junqi|Balanced"), "cgehc/ifi/badk/kgi/ejfdg/jljhh"},
    Formation{translatable("junqi|Iron triangle"), "dhcgd/eie/kabk/ifi/cgfjg/hhjlj"},
    Formation{translatable("junqi|Left hook"), "agehd/big/kcfe/ckh/idfji/ghjlj"},
    Formation{translatable("junqi|Right hook"), "dhfgb/gia/eeck/hkc/ijfdi/jljhg"},
    Formation{translatable("junqi|Spearhead"), "egage/ibi/dkkd/chc/fjifh/jljhg"},
    Formation{translatable("junqi|Two wings"), "bhfha/cic/kegk/dgd/iefji/ghjlj"},
    Formation{translatable("junqi|Scouts first"), "fhghf/cic/ekke/aib/djgdi/jljhg"},
    Formation{translatable("junqi|Ambush"), "cgdgc/kik/hefh/bia/deijf/ghjlj"},
    Formation{translatable("junqi|False flag"), "cheha/ifk/bgdi/kgc/jdejf/gljhi"},
    Formation{translatable("junqi|Minefield"), "chdgb/ifi/kaec/egk/jjdfi/gljhh"},
    Formation{translatable("junqi|Home guard"), "dgehc/ifk/cgie/kha/idbjj/fhjlg"},
    Formation{translatable("junqi|Deep reserve"), "egfhe/did/kgic/chk/ajfib/jljhg"},
};

// Templates for `fill_template`: the back two ranks, with the flag on the left.
constexpr std::array<std::string_view, 8> back_rank_templates{".j...jljh.", ".j...jljh.", ".j...jljg.",
                                                              ".j.j..ljh.", "jj....ljh.", ".jj..jl.h.",
                                                              "j.j...ljh.", ".j...jl.jh"};

// Placement weights for each kind, from the back rank to the front.
constexpr ByKind<std::array<float, rank_count / 2>> rank_weights{{
    {0.1F, 0.5F, 1.0F, 1.4F, 1.4F, 1.2F},  // marshal
    {0.1F, 0.6F, 1.0F, 1.4F, 1.4F, 1.2F},
    {0.1F, 0.7F, 1.0F, 1.0F, 1.0F, 1.8F},
    {0.3F, 1.2F, 1.0F, 1.0F, 1.0F, 1.3F},
    {0.6F, 1.2F, 1.0F, 1.0F, 1.0F, 1.2F},
    {1.0F, 1.2F, 1.0F, 1.0F, 1.0F, 1.0F},
    {1.8F, 0.8F, 1.0F, 1.0F, 1.0F, 1.0F},
    {2.5F, 0.7F, 1.0F, 1.0F, 1.0F, 1.0F},
    {0.3F, 1.1F, 1.3F, 1.2F, 1.2F, 0.5F},  // engineer
    {1.2F, 1.0F, 1.0F, 1.0F, 1.0F, 1.0F},
    {0.2F, 0.7F, 1.4F, 1.4F, 1.0F, 1.0F},  // bomb
    {1.0F, 1.0F, 1.0F, 1.0F, 1.0F, 1.0F},
}};
// A piece in a headquarters never moves, so a good one is wasted there.
constexpr ByKind<float> headquarters_weights{0.01F, 0.01F, 0.02F, 0.05F, 0.1F,  0.4F,
                                             1.5F,  4.0F,  0.1F,  0.8F,  0.05F, 1.0F};

constexpr int metropolis_steps = 300;

Layout mirrored(Layout layout) {
    auto rank = layout.begin();
    for (const int width : {5, 3, 4, 3, 5, 5}) {
        std::reverse(rank, rank + width);
        rank += width;
    }
    return layout;
}

// `back` is the end of a layout string. Its dots, and all points before it, are filled at random by
// Metropolis sampling on the placement weights.
Layout fill_template(std::string_view back, Random& random) {
    Layout layout{};
    ByKind<int> left = full_army;
    std::vector<int> free;
    const int back_start = army_size - static_cast<int>(back.size());
    for (int index = 0; index < army_size; ++index) {
        if (index < back_start || back[index - back_start] == '.') {
            free.push_back(index);
        } else {
            layout[index] = static_cast<Kind>(back[index - back_start] - 'a');
            --left[layout[index]];
        }
    }
    // The bombs come last, and so start far from the front rank.
    auto place = free.begin();
    for (const Kind kind : all_kinds)
        for (int count = 0; count < left[kind]; ++count) layout[*place++] = kind;

    const auto fit = [](Kind kind, int index) {
        const Square square = layout_square(red, index);
        const float weight = placement_weight({red, kind}, square);
        return may_start_on({red, kind}, square) ? weight * weight : 0;
    };
    for (int swap = 0; swap < metropolis_steps; ++swap) {
        const int one = random.pick(free);
        const int two = random.pick(free);
        const double before = fit(layout[one], one) * fit(layout[two], two);
        const double after = fit(layout[two], one) * fit(layout[one], two);
        if (random.fraction() * before < after) std::swap(layout[one], layout[two]);
    }
    return random.below(2) == 0 ? layout : mirrored(layout);
}

}  // namespace

std::vector<NamedLayout> named_layouts() {
    std::vector<NamedLayout> layouts;
    layouts.reserve(formations.size());
    for (const Formation& formation : formations)
        layouts.push_back({msg(formation.name), text_of(*read_layout(formation.ranks))});
    return layouts;
}

Layout starting_layout() {
    return *read_layout(formations.front().ranks);
}

float placement_weight(Unit unit, Square square) {
    if (has(headquarters, square)) return headquarters_weights[unit.kind];
    return rank_weights[unit.kind][advance_of(unit.army, square)];
}

Layout random_layout(Random& random) {
    return fill_template(random.pick(back_rank_templates), random);
}

}  // namespace qiguan::junqi
