// A table whose players are all here: people at this keyboard, and the computer.
#pragma once

#include "core/table.h"

namespace qiguan {

class LocalTable final : public Table {
public:
    LocalTable(EventLoop& loop, Match match, SaveFile save_file);

    Result<void> request(const Request& request) override;
    void hold_clocks(bool held) override;

private:
    void flag_fell(Seat seat) override;

    Result<News::Kind> carry_out(const Request& request);
    Result<News::Kind> act(const Request& request);
    Result<News::Kind> undo();
    Result<News::Kind> offer_draw(Seat seat);
    Result<News::Kind> answer(Seat seat, bool accepted);
    Result<News::Kind> rematch();
};

}  // namespace qiguan
