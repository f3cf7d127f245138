// The numbers of the neural search that only play can set. The trainer's `tune` command adjusts them by SPSA.
// Margins are in hundredths of a soldier, and reductions in 1024ths of a ply.
#pragma once

namespace qiguan::xiangqi {

struct Tuning {
    int aspiration_width = 25;

    // Pruning a node
    int reverse_futility_margin = 52;  // per ply
    int improving_margin = 21;
    int improving_lead = 40;
    int razoring_margin = 379;    // per ply
    int null_move_reduction = 5;  // whole plies
    int null_move_lead_per_ply = 164;
    int probcut_margin = 200;
    int delta_margin = 120;

    // Pruning a move
    int least_moves = 95;  // in 16ths, as is the next
    int moves_per_square_depth = 21;
    int futility_margin = -21;
    int futility_per_depth = 81;
    int capture_futility_per_depth = 100;
    int promise_pruning = 3772;
    int promise_pruning_per_depth = 3591;
    int quiet_loss_per_square_depth = 44;
    int capture_loss_per_depth = 296;

    // Reductions and extensions
    int least_reduction = 1389;
    int reduction_growth = 636;
    int cut_node_reduction = 1113;
    int worsening_reduction = -248;
    int after_capture_reduction = 764;
    int many_cutoffs_reduction = 614;
    int root_relief = 1385;
    int evasion_relief = 565;
    int pv_relief = 1482;
    int capture_relief = 1104;
    int check_relief = 543;
    int killer_relief = 1258;
    int promise_relief = 167;
    int deeper_margin = 52;
    int singular_margin = 26;  // in 16ths, per ply
    int double_extension_margin = 20;

    // Move ordering
    int bonus_per_depth = 505;
    int penalty_per_depth = 274;
    int table_bonus_per_depth = 276;
    int bonus_per_gain = 4;
    int research_bonus = 1200;
    int policy_weight = 26;
};

inline constexpr Tuning tuned;

}  // namespace qiguan::xiangqi
