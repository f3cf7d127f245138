#include "core/session/session.h"

#include "core/base/limits.h"

namespace qiguan {

Session::Session(EventLoop& loop, Match match, SaveFile save_file)
    : loop_(loop), match_(std::move(match)), save_file_(std::move(save_file)) {}

void Session::leave() {
    match_.set_paused(true);
    if (match_.clocks() || !save_file_.saved()) commit();
}

void Session::add_chat(ChatLine line) {
    chat_.push_back(std::move(line));
    if (chat_.size() > limits::chat_kept) chat_.pop_front();
}

void Session::commit() {
    (void)save_file_.write(match_);  // play goes on; the file keeps its trouble for the screen to show

    flag_timer_.reset();
    const auto& clocks = match_.clocks();
    if (!clocks || !clocks->running()) return;
    const Seat seat = *clocks->running();
    flag_timer_ = loop_.after(clocks->left(seat) + Milliseconds{1}, [this, seat] { flag_fell(seat); });
}

void Session::tell(const SessionEvent& news) const {
    if (listener_) listener_(news);
}

}  // namespace qiguan
