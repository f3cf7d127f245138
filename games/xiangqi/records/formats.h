// The kinds of file that hold Xiangqi games.
#pragma once

#include "core/game/record_format.h"

namespace qiguan::xiangqi {

// With moves in Chinese, WXF, ICCS or XBoard's notation, or just such moves without any tag.
RecordFormat pgn_format();
// Numbered Chinese moves, for pasting into a chat. They are read as PGN.
RecordFormat chinese_format();
// The World Xiangqi Federation's text: "FORMAT WXF", and the moves between "START{" and "}END".
RecordFormat wxf_format();
// XQStudio's binary files, plain and scrambled.
RecordFormat xqf_format();
// DhtmlXQ, the UBB code of web pages and forums.
RecordFormat ubb_format();
// CCBridge's (象棋桥): a game in XML, a game in binary, and a library of those.
RecordFormat cbf_format();
RecordFormat cbr_format();
RecordFormat cbl_format();

}  // namespace qiguan::xiangqi
