// A RemoteSession's chat. It is kept as it was typed, and made safe only where it is shown.
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "net/session/remote_session.h"

namespace qiguan::net {
namespace {

constexpr std::size_t chat_id_bytes = 6;

bool fits_a_chat_line(const std::string& text) {
    return to_code_points(text).size() <= limits::chat_characters;
}

}  // namespace

Result<void> RemoteSession::say(std::string_view typed) {
    const std::string text(trim(to_utf8(to_code_points(typed))));
    if (text.empty()) return fail("There is nothing to say.");
    if (!fits_a_chat_line(text))
        return fail("A message holds at most {0} characters.", limits::chat_characters);
    if (status_.state == LinkStatus::State::broken) return fail("The link has ended. The game is saved.");
    if (link_state_.outbox.size() >= limits::chat_kept)
        return fail("Too many messages are waiting to be sent.");
    link_state_.outbox.push_back({random_hex(chat_id_bytes), text});
    add_chat({true, text});
    (void)save();
    send_next_chat();
    notify({SessionEvent::Kind::chat, seat()});
    return {};
}

void RemoteSession::send_next_chat() {
    if (!connection_ || chat_in_flight_ || link_state_.outbox.empty()) return;
    if (const Duration wait = chat_out_.wait(); wait > Duration::zero()) {
        next_chat_ = loop().after(wait, [this] { send_next_chat(); });
        return;
    }
    chat_in_flight_ = true;
    connection_->send({"say", link_state_.outbox.front().id, link_state_.outbox.front().text});
}

Result<void> RemoteSession::receive_chat(FieldReader& line) {
    const PendingChat pending{line.hex(chat_id_bytes), line.text()};
    if (!line.complete() || !fits_a_chat_line(pending.text)) return line.malformed();
    if (!chat_in_.count()) return flood_failure();
    const bool is_new = std::exchange(link_state_.last_chat_id, pending.id) != pending.id;
    if (is_new) {
        add_chat({false, pending.text});
        (void)save();
    }
    connection_->send({"heard", pending.id});
    if (is_new) notify({SessionEvent::Kind::chat, partner()});
    return {};
}

Result<void> RemoteSession::confirm_chat(FieldReader& line) {
    const std::string id = line.text();
    if (!line.complete() || !chat_in_flight_ || id != link_state_.outbox.front().id) return line.malformed();
    chat_in_flight_ = false;
    chat_out_.count();
    link_state_.outbox.pop_front();
    (void)save();
    send_next_chat();
    return {};
}

}  // namespace qiguan::net
