// The weights of `classic`, in hundredths of a disc, as tests/bench/othello_fit.cpp printed them.
#pragma once

#include <array>

#include "games/othello/engine/evaluation.h"

namespace qiguan::othello {

// clang-format off
inline constexpr std::array<std::array<int, phase_count>, feature_count> weights{{
    //   0     10     20     30     40     50     60      empty squares
    { -484, -1406, -1257,  -790,  -537,  -461,  -207},  // having the move
    {  241,   484,   355,    88,    58,   -14,  -115},  // odd number of empty squares
    {   24,    23,    10,    12,    35,    17,   100},  // discs
    {  -24,   329,   753,  1213,  1608,  1615,  1409},  // corners
    {  -61,   -11,  -258,  -669,  -962, -1201, -1278},  // X squares by an empty corner
    {   -3,    48,    41,   -23,  -226,  -442,  -417},  // X squares by a taken corner
    {  -33,   -47,   -26,  -152,  -251,  -389,  -379},  // C squares by an empty corner
    {    6,   -21,    20,   -26,   -87,  -174,  -165},  // C squares by a taken corner
    {  -52,   -53,   -57,    69,   130,   109,    94},  // A squares
    {  -30,   -50,    13,    46,    54,    37,  -130},  // B squares
    {  -18,   -17,   -48,   -50,   -59,  -104,  -262},  // second ring
    {  -32,   -47,    -4,    36,    41,    -6,   -99},  // corners of the centre
    {    0,   -14,   -40,   -28,   -37,   -32,   -40},  // very centre
    {   74,   133,    89,    45,    26,    12,   -36},  // own moves
    {  -41,   -75,   -69,   -42,   -30,   -12,    35},  // enemy moves
    {   40,     3,    28,    42,    37,    20,    55},  // own moves that open no corner
    {  -12,    -8,    -6,   -23,   -21,    -7,   -27},  // enemy moves that open no corner
    {   26,   570,   606,   651,   439,    90,  -196},  // own corner moves
    {   62,  -511,  -459,  -386,  -305,   -48,   -97},  // enemy corner moves
    { -232,   -91,     2,    37,    50,    39,    25},  // empty squares beside the enemy
    {  -73,   -93,   -84,  -100,  -116,   -38,   -30},  // frontier discs
    {   96,    96,    97,   105,   180,   223,   137},  // stable discs
    {  -35,  -226,  -248,  -176,  -118,  -231,  -204},  // gaps on an edge
    {  -16,   -48,   112,   160,   239,   327,   291},  // unbalanced edges
}};
// clang-format on

}  // namespace qiguan::othello
