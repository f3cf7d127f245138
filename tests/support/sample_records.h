// Small files in the formats that qiguan reads but cannot write, and archives.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/encoding.h"
#include "core/game/game.h"

namespace qiguan::testing {

// 1. h2e2 {好} h9g7 (1... b9c7), with rubbish in the gaps as CCBridge leaves it.
inline std::string sample_cbr(const std::string& red_player) {
    std::string bytes = std::string("CCBridge Record") + std::string(2199, '\0');
    bytes.replace(
        1076, 64,
        (encode_text(red_player, "UTF-16LE") + std::string(2, '\0') + std::string(64, 'x')).substr(0, 64));
    bytes[2076] = 2;
    const std::string_view board =
        "rnbakabnr..........c.....c.p.p.p.p.p..................P.P.P.P.P.C.....C..........RNBAKABNR";
    for (std::size_t index = 0; index < board.size(); ++index) {
        const std::size_t piece = std::string_view("RNBAKCP.........rnbakcp").find(board[index]);
        if (board[index] != '.') bytes[2120 + index] = static_cast<char>(0x11 + piece);
    }
    return bytes + std::string(
                       "\0\0\0\0"
                       "\4\0\x46\x43\2\0\0\0\x7d\x59"
                       "\3\0\7\x18"
                       "\1\0\1\x14",
                       22);
}

inline std::string sample_cbl() {
    std::string bytes = std::string("CCBridgeLibrary") + std::string(66'624 + 2 * 276 - 15, '\0');
    bytes[60] = 2;
    for (const char* player : {"甲", "乙"})
        bytes += (sample_cbr(player) + std::string(4096, '\0')).substr(0, 4096);
    return bytes;
}

// By the format's id. Empty for any other.
inline std::string sample_record(std::string_view format) {
    if (format == "cbr") return sample_cbr("甲");
    if (format == "cbl") return sample_cbl();
    if (format == "cbf")
        return "<?xml "
               "version=\"1.0\"?>\n<ChineseChessRecord><Head><Red>甲</Red><RecordResult>2</RecordResult></"
               "Head>\n"
               "<MoveList><Move value=\"00-00\"/><Move value=\"77-47\"><![CDATA[好]]></Move>\n"
               "<Move value=\"70-62\" end=\"1\"/></MoveList></ChineseChessRecord>\n";
    if (format == "ngf")
        return "Open\n9\nWu   3D\nLi   1K\n\n0\n0\n6\n20230102 [09:00]\n5\nWhite wins by 2.5!\n3\n"
               "PMABBDCCD\nPMACWAAAA\nPMADBFFFF\n";
    if (format == "ugf")
        return "[Header]\nRule=JPN\nSize=9\nHdcp=2,0.50\nWinner=W,C\nDate=2023/01/02,09:00\nPlayerB=Li,1k,,\n"
               "PlayerW=Wu,3d,,\n[Data]\nCC,B1,0,0\nGG,B1,0,0\nCG,W1,1,0\nYA,B1,2,0\n[ReviewNode]\nNODE,1,0,"
               "0,0\n"
               "NODE,2,2,3,7\nVARIATION,\nNODE,4,1,5,5\nVARIATIONEND,\n[ReviewComment]\n.Comment,4\nBetter."
               "\n";
    if (format == "quest")
        return R"({"created":"2023-01-02T09:00:00Z","players":[{"name":"Li"},{"id":"wu"}],)"
               R"("position":{"moves":[{"m":"f5"},{"m":"d6"},{"s":"LOSE:RESIGN"}]}})";
    return {};
}

// `name` has the ending that chooses the kind of archive, such as "a.tar.xz".
inline std::string packed_as(const char* name, const Facts& files, std::size_t room = 1 << 20) {
    std::string bytes(room, '\0');
    std::size_t used = 0;
    archive* writer = archive_write_new();
    if (std::string_view(name) == "a.gz") {
        archive_write_set_format_raw(writer);
        archive_write_add_filter_gzip(writer);
    } else {
        archive_write_set_format_filter_by_ext(writer, name);
    }
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
    for (const auto& [path, content] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, path.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, static_cast<la_int64_t>(content.size()));
        archive_write_header(writer, entry);
        archive_write_data(writer, content.data(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes.substr(0, used);
}

}  // namespace qiguan::testing
