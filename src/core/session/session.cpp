#include "core/session/session.h"

#include "core/base/limits.h"

namespace qiguan {

Session::Session(EventLoop& loop, SavedGame game, SaveFile save_file)
    : loop_(loop), game_(std::move(game)), save_file_(std::move(save_file)) {}

void Session::leave() {
    match().set_paused(true);
    if (match().clocks() || !save_file_.is_current()) (void)commit();
}

void Session::record_hint() {
    if (match().assistance().undo_or_hint) return;
    match().record_assistance(&Assistance::undo_or_hint);
    (void)commit();
}

void Session::add_chat(ChatLine line) {
    chat_.push_back(std::move(line));
    if (chat_.size() > limits::chat_kept) chat_.pop_front();
}

Result<void> Session::commit() {
    flag_timer_.reset();
    if (const auto& clocks = match().clocks(); clocks && clocks->running()) {
        const Seat seat = *clocks->running();
        flag_timer_ = loop_.after(clocks->left(seat) + Milliseconds{1}, [this, seat] { flag_fell(seat); });
    }
    return save_to(save_file_);
}

void Session::notify(const SessionEvent& event) const {
    if (listener_) listener_(event);
}

}  // namespace qiguan
