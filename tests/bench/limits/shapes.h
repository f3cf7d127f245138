// Files that grow in each way that a file can.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/bench/limits/capped.h"

namespace qiguan::testing::shapes {

inline const std::string pgn_head = "[Game \"Chinese Chess\"]\n[Format \"ICCS\"]\n\n";
inline const std::string save_head =
    "qiguan-save 1\ngame xiangqi\nstate MOVES playing first\nplayer first human \"\"\nplayer second human "
    "\"\"\n"
    "option handicap none\ndeal 1\nseed 0\n";

// Four moves in each of these.
inline const Repeated long_save{
    save_head, "play first h0g2\nplay second h9g7\nplay first g2h0\nplay second g7h9\n", "end\n"};
inline const Repeated long_pgn{pgn_head, "h0g2 h9g7 g2h0 g7h9\n", "*\n"};
inline const Repeated long_wxf{"FORMAT WXF\nSTART{\n", "H2+3 h8+7 H3-2 h7-8\n", "}END\n"};
inline const Repeated long_ubb{"[DhtmlXQ]\n[DhtmlXQ_movelist]", "7967706267796270",
                               "[/DhtmlXQ_movelist]\n[/DhtmlXQ]\n"};
inline const Repeated long_junqi{
    "[Game \"Junqi\"]\n[Mode \"open\"]\n\nred:chggdidahifcibkejekfjljgh blue:cahcfbkigegigdkeifjdhhjlj\n",
    "a3-b3 d9-c9 b3-a3 c9-d9\n", "*\n"};
inline const Repeated long_sgf{"(;GM[1]SZ[19];B[dd]", ";W[];B[];W[];B[]", ")"};
inline const Repeated long_gib{"\\HS\n\\HE\n\\GS\nSTO 0 2 1 3 3\n", "SKI 0 3\nSKI 0 4\nSKI 0 5\nSKI 0 6\n",
                               "\\GE\n"};

inline const Repeated nested_sgf{"(;GM[1]SZ[19]", "(;B[]", ")", ")"};
inline const Repeated nested_pgn{pgn_head + "1. h2e2 ", "(1. b2e2 ", "", ")"};
inline const Repeated wide_sgf{"(;GM[1]SZ[19]", "(;B[dd];W[pp])", ")"};
inline const Repeated wide_pgn{pgn_head + "1. h2e2 ", "(1. b2e2 h9g7) ", "*\n"};
inline const Repeated wide_othello_sgf{"(;GM[2]", "(;B[f5];W[d6])", ")"};
inline const Repeated sgf_comments{"(;GM[1];B[dd]", ";C[A good move.]", ")"};
inline const Repeated pgn_comments{pgn_head + "1. h2e2 ", "{A good move.} ", "*\n"};

inline const Repeated many_sgf{"", "(;GM[1]SZ[19]PB[A]PW[B];B[dd];W[pp])\n"};
inline const Repeated many_pgn{"", pgn_head + "1. h2e2 h9g7 *\n\n"};
inline const Repeated many_transcripts{"", "f5d6c3d3c4f4f6f3e6e7\n"};
inline const Repeated many_ggf{
    "",
    "(;GM[Othello]TY[8]BO[8 ---------------------------O*------*O--------------------------- "
    "*]B[f5]W[d6];)\n"};
inline const Repeated many_obf{"", "---------------------------OX------XO--------------------------- X;\n"};

// A reader that lists the parts of such a text needs many times its size.
inline const std::vector<std::pair<std::string, Repeated>> separators{
    {"empty lines of GIB", {"\\HS\n\\HE\n\\GS\n", "\n"}},
    {"empty lines of a transcript", {"f5d6\n", "\n"}},
    {"empty lines of WXF", {"FORMAT WXF\n", "\n"}},
    {"empty lines of SGF", {"(;GM[1]", "\n"}},
    {"empty lines of Junqi", {"[Game \"Junqi\"]\n", "\n"}},
    {"commas of GIB", {"\\HS\n\\[GAMEINFOMAIN=", ",", "\\]\n\\HE\n\\GS\n"}},
    {"words of GIB", {"\\HS\n\\HE\n\\GS\nINI", " 1", "\n"}},
    {"dashes of a PGN", {pgn_head + "1. h2e2 1", "-", "\n"}},
    {"slashes of a FEN", {"[Game \"Chinese Chess\"]\n[FEN \"", "/", "\"]\n\n1. h2e2\n"}},
    {"slashes of a Go position", {"(;GM[1]QP[", "/", " b])"}},
    {"underscores of UBB", {"[DhtmlXQ]\n[DhtmlXQ_move_", "_", "]7967[/DhtmlXQ_move]\n[/DhtmlXQ]\n"}},
    {"colons of an Othello SGF", {"(;GM[2]AB[", ":", "])"}},
    {"empty lines of a GGF comment", {"(;GM[Othello]TY[8]B[f5]CO[", "\n", "];)"}},
    {"words of a save", {save_head + "chat", " a", "\nend\n"}},
    {"commas of a PGN", {pgn_head + "1. h2e2", ","}},
    {"semicolons of a PGN", {pgn_head + "1. h2e2", ";"}},
    {"tags of a PGN", {pgn_head, "[A \"\"]"}},
    {"empty lines of NGF", {"A\n19\nB\nC\nD\n0\n0\n6\n1\n5\nE\n1\nPMABBQEEQ\n", "\n"}},
    {"commas of UGF", {"[Header]\nHdcp=0\n[Data]\nPP", ","}},
    {"elements of CBF", {"<ChineseChessRecord>", "<a>"}},
    {"brackets of Othello Quest", {"{\"position\":{\"moves\":", "["}},
    {"empty nodes of SGF", {"(;GM[1]", ";", ")"}},
    {"empty values of SGF", {"(;GM[1]XX", "[]", ")"}},
    {"empty games of SGF", {"", "(;)"}},
};

}  // namespace qiguan::testing::shapes
