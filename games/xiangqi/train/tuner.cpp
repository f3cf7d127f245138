#include "games/xiangqi/train/tuner.h"

#include <array>
#include <cstddef>
#include <string_view>

namespace qiguan::xiangqi::train {
namespace {

struct Field {
    std::string_view name;
    int Tuning::*member;
    int step;
};

constexpr auto fields = std::to_array<Field>({
    {"aspiration_width", &Tuning::aspiration_width, 8},
    {"reverse_futility_margin", &Tuning::reverse_futility_margin, 12},
    {"improving_margin", &Tuning::improving_margin, 20},
    {"improving_lead", &Tuning::improving_lead, 30},
    {"razoring_margin", &Tuning::razoring_margin, 90},
    {"null_move_reduction", &Tuning::null_move_reduction, 1},
    {"null_move_lead_per_ply", &Tuning::null_move_lead_per_ply, 40},
    {"probcut_margin", &Tuning::probcut_margin, 50},
    {"delta_margin", &Tuning::delta_margin, 50},
    {"least_moves", &Tuning::least_moves, 24},
    {"moves_per_square_depth", &Tuning::moves_per_square_depth, 6},
    {"futility_margin", &Tuning::futility_margin, 30},
    {"futility_per_depth", &Tuning::futility_per_depth, 20},
    {"capture_futility_per_depth", &Tuning::capture_futility_per_depth, 25},
    {"promise_pruning", &Tuning::promise_pruning, 3000},
    {"promise_pruning_per_depth", &Tuning::promise_pruning_per_depth, 1500},
    {"quiet_loss_per_square_depth", &Tuning::quiet_loss_per_square_depth, 14},
    {"capture_loss_per_depth", &Tuning::capture_loss_per_depth, 80},
    {"least_reduction", &Tuning::least_reduction, 400},
    {"reduction_growth", &Tuning::reduction_growth, 120},
    {"cut_node_reduction", &Tuning::cut_node_reduction, 450},
    {"worsening_reduction", &Tuning::worsening_reduction, 450},
    {"after_capture_reduction", &Tuning::after_capture_reduction, 500},
    {"many_cutoffs_reduction", &Tuning::many_cutoffs_reduction, 500},
    {"root_relief", &Tuning::root_relief, 600},
    {"evasion_relief", &Tuning::evasion_relief, 500},
    {"pv_relief", &Tuning::pv_relief, 450},
    {"capture_relief", &Tuning::capture_relief, 500},
    {"check_relief", &Tuning::check_relief, 500},
    {"killer_relief", &Tuning::killer_relief, 600},
    {"promise_relief", &Tuning::promise_relief, 45},
    {"deeper_margin", &Tuning::deeper_margin, 25},
    {"singular_margin", &Tuning::singular_margin, 8},
    {"double_extension_margin", &Tuning::double_extension_margin, 10},
    {"bonus_per_depth", &Tuning::bonus_per_depth, 130},
    {"penalty_per_depth", &Tuning::penalty_per_depth, 110},
    {"table_bonus_per_depth", &Tuning::table_bonus_per_depth, 120},
    {"bonus_per_gain", &Tuning::bonus_per_gain, 3},
    {"research_bonus", &Tuning::research_bonus, 400},
    {"policy_weight", &Tuning::policy_weight, 6},
});

}  // namespace

std::vector<qiguan::train::TunedNumber> numbers_of(const Tuning& tuning) {
    std::vector<qiguan::train::TunedNumber> numbers;
    numbers.reserve(fields.size());
    for (const Field& field : fields)
        numbers.push_back(
            {field.name, static_cast<double>(tuning.*field.member), static_cast<double>(field.step)});
    return numbers;
}

Tuning tuning_of(std::span<const int> values) {
    Tuning tuning;
    for (std::size_t index = 0; index < fields.size(); ++index) tuning.*fields[index].member = values[index];
    return tuning;
}

}  // namespace qiguan::xiangqi::train
