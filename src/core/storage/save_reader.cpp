#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/fields.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/storage/save.h"
#include "core/storage/save_keywords.h"

namespace qiguan {
namespace {

// A save starts with these lines, which are all that the list of saves needs.
constexpr std::array<std::string_view, 6> summary_keys{"game", "state",  "player",
                                                       "seat", "option", "position"};

std::string with_plain_spaces(std::string_view line) {
    std::u32string characters = to_code_points(line);
    std::ranges::replace(characters, U'\u00a0', U' ');
    return to_utf8(characters);
}

// Hands out the fields of a line, and remembers the first that was missing or wrong.
class SaveLine {
public:
    SaveLine(Fields fields, std::span<const Seat> seats) : fields_(std::move(fields)), seats_(seats) {}

    bool more() const { return next_ < fields_.size(); }
    std::string text() {
        if (more()) return fields_[next_++];
        reject(msg("The line is cut short."));
        return {};
    }
    std::string word() { return to_lower(text()); }
    bool take(std::string_view expected) {
        const bool found = more() && to_lower(fields_[next_]) == expected;
        next_ += found ? 1 : 0;
        return found;
    }
    Fields rest() { return {fields_.begin() + std::exchange(next_, fields_.size()), fields_.end()}; }

    Seat seat() { return checked(seat_from_id(word(), seats_)); }
    std::uint64_t number(std::uint64_t least, std::uint64_t most) {
        const auto value = parse_unsigned(text());
        return checked(value >= least && value <= most ? value : std::nullopt);
    }
    int count() { return static_cast<int>(number(0, INT32_MAX / 2)); }
    Milliseconds time() { return Milliseconds(number(0, std::uint64_t{1} << 40)); }
    template <class Enum>
    Enum one_of(const save_keywords::Words& words) {
        const auto found = std::ranges::find(words, word());
        return checked(found == words.end() ? std::nullopt
                                            : std::optional(static_cast<Enum>(found - words.begin())));
    }

    void reject(const Message& why) {
        if (fault_.empty()) fault_ = why;
    }
    void reject_last() { reject(msg("\"{0}\" does not belong there.", excerpt(fields_[next_ - 1]))); }
    Result<void> finish() {
        if (more()) {
            ++next_;
            reject_last();
        }
        if (!fault_.empty()) return Failure{fault_};
        return {};
    }

private:
    template <class Value>
    Value checked(std::optional<Value> value) {
        if (!value) reject_last();
        return value.value_or(Value{});
    }

    Fields fields_;
    std::span<const Seat> seats_;
    std::size_t next_ = 0;
    Message fault_;
};

class SaveReader {
public:
    SaveReader(const Catalog& catalog, std::string_view bytes)
        : catalog_(catalog), text_(decode_text(bytes)) {}

    Result<SaveSummary> summary() {
        if (const auto read = read_lines(true); !read) return read.failure();
        if (!summary_.kind) return fail("The save is cut short.");
        return summary_;
    }

    Result<SavedGame> game() {
        if (const auto read = read_lines(false); !read) return read.failure();
        // A cut may leave just the first letters of "ending".
        const bool lost_its_ending = ended_ && summary_.over && !match().over() && text_.ends_with("end");
        if (!ended_ || lost_its_ending) return fail("The save is cut short.");
        if (summary_.moves != match().move_count())
            return fail("The save is damaged: it should hold {0} moves, but holds {1}.", summary_.moves,
                        match().move_count());
        std::ranges::reverse(undone_);
        if (Match* whole = game_->whole()) whole->set_undone(std::move(undone_));
        return *std::move(game_);
    }

private:
    Result<void> read_lines(bool summary_only);
    Result<void> read_version(SaveLine& line);
    bool read_config(const std::string& key, SaveLine& line);
    void read_player(SaveLine& line);
    Result<void> start_match();
    void read_progress(const std::string& key, SaveLine& line);
    void read_extra(SaveLine& line);
    MatchState& match() { return *game_->match; }
    std::span<const Seat> seats() const { return summary_.kind ? summary_.kind->seats() : all_seats; }
    static LogEntry read_entry(bool is_note, SaveLine& line);

    const Catalog& catalog_;
    std::string text_;
    SaveSummary summary_;
    std::optional<Seat> only_seat_;
    std::optional<SavedGame> game_;
    std::vector<LogEntry> undone_;

    bool has_version_ = false;
    bool ended_ = false;
};

Result<void> SaveReader::read_lines(bool summary_only) {
    const Lines lines(text_);
    const auto is_play = [](std::string_view line) { return trim(line).starts_with("play "); };
    if (std::cmp_greater(std::ranges::count_if(lines, is_play), limits::tree_moves) ||
        std::cmp_greater(std::ranges::distance(lines), 2 * limits::tree_moves))
        return fail("The game has more than {0} moves.", limits::tree_moves);
    for (int number = 0; const std::string_view raw : lines) {
        if (ended_) break;
        ++number;
        const std::string_view text = trim(raw);
        if (text.empty() || text.starts_with('#')) continue;
        if (!has_version_ && !to_lower(text).starts_with(save_keywords::signature)) continue;
        const auto damaged = [&](const Message& why) {
            return fail("The save is damaged at line {0}: {1}", number, why);
        };
        // A web page or a mail program may have turned every space into a no-break one.
        const bool has_lost_spaces = text.find("\u00a0") < text.find(' ');
        auto fields = decode_fields(has_lost_spaces ? with_plain_spaces(text) : text);
        if (!fields) return damaged(fields.error());
        SaveLine line(*std::move(fields), seats());
        const std::string key = line.word();
        if (!has_version_) {
            if (auto known = read_version(line); !known) return known;
            continue;
        }
        if (summary_only && std::ranges::count(summary_keys, key) == 0) break;
        if (game_ || !read_config(key, line)) read_progress(key, line);
        if (const auto whole = line.finish(); !whole) return damaged(whole.error());
    }
    if (!has_version_) return fail("This is not a saved game.");
    return {};
}

Result<void> SaveReader::read_version(SaveLine& line) {
    const int version = line.count();
    if (version > save_version)
        return fail("The save is of format {0}, from a newer qiguan. This one reads up to format {1}.",
                    version, save_version);
    if (version == 0) return fail("The save is damaged: its first line names no format.");
    has_version_ = true;
    return {};
}

// The lines that come before the log.
bool SaveReader::read_config(const std::string& key, SaveLine& line) {
    MatchConfig& config = summary_.config;
    const auto keep = [&line](auto& place, const auto& result) {
        if (!result) return line.reject(result.error());
        place = *result;
    };
    if (key == "game") {
        keep(summary_.kind, find_game(catalog_, line.word()));
    } else if (key == "state") {
        summary_.moves = line.count();
        summary_.over = line.word() == "over";
        summary_.seat = seat_from_id(line.word(), seats());
    } else if (key == "player") {
        read_player(line);
    } else if (key == "seat") {
        only_seat_ = line.seat();
    } else if (key == "option") {
        const std::string id = line.word();
        config.setup.options[id] = line.text();
    } else if (key == "position") {
        config.setup.position = line.text();
    } else if (key == "deal" || key == "seed") {
        (key == "deal" ? config.setup.deal : config.seed) = line.number(0, UINT64_MAX);
    } else if (key == "clock") {
        keep(config.clock, read_time_control(line.text()));
    } else if (key == "series" && summary_.kind) {
        for (const Seat seat : seats()) config.half_points[seat] = line.count();
    } else {
        return false;
    }
    return true;
}

void SaveReader::read_player(SaveLine& line) {
    Player& player = summary_.config.players[line.seat()];
    player.type = line.one_of<PlayerType>(save_keywords::player_types);
    player.name = one_line(line.text());
    if (player.type != PlayerType::computer) return;
    player.engine = line.word();
    player.level = static_cast<int>(line.number(lowest_level, highest_level));
    if (line.more()) player.move_time = line.time();
}

LogEntry SaveReader::read_entry(bool is_note, SaveLine& line) {
    LogEntry entry{.seat = line.seat(), .is_note = is_note, .action = line.text()};
    if (is_note) return entry;
    entry.event = line.take("heard") ? line.text() : entry.action;
    if (line.take("left")) entry.time_left = line.time();
    return entry;
}

Result<void> SaveReader::start_match() {
    if (!summary_.kind) return fail("No game has been named.");
    const auto keep = [this](auto started) -> Result<void> {
        if (!started) return started.failure();
        game_.emplace(*std::move(started));
        return {};
    };
    return only_seat_ ? keep(SeatView::start(*summary_.kind, summary_.config, *only_seat_))
                      : keep(Match::start(*summary_.kind, summary_.config));
}

// What follows `with`.
void SaveReader::read_extra(SaveLine& line) {
    if (line.take(save_keywords::head_start))
        match().record_assistance(&Assistance::head_start);
    else if (line.take(save_keywords::had_help))
        match().record_assistance(&Assistance::undo_or_hint);
    else if (game_->whole() && line.take(save_keywords::recorded))
        game_->whole()->recorded_result = {line.text(), line.count(), line.text()};
    else
        game_->link.push_back(line.rest());
}

// The log and what follows it.
void SaveReader::read_progress(const std::string& key, SaveLine& line) {
    if (const auto started = game_ ? Result<void>() : start_match(); !started)
        return line.reject(started.error());
    if (key == "play" || key == "note") {
        const LogEntry entry = read_entry(key == "note", line);
        if (const auto added = match().replay(entry); !added)
            line.reject(bad_move(match().move_count() + 1, entry.action, added.error()));
    } else if (key == "undone") {
        undone_.push_back(read_entry(line.word() == "note", line));
    } else if (key == "time") {
        for (const Seat seat : seats()) match().set_time_left(seat, line.time());
    } else if (key == "ending") {
        match().end({line.one_of<Ending::Kind>(save_keywords::endings), line.seat()});
    } else if (key == "with") {
        read_extra(line);
    } else if (key == "peeked") {
        match().record_assistance(&Assistance::saw_hidden_pieces);
    } else if (key == "end") {
        ended_ = true;
    } else {
        line.reject_last();
    }
}

}  // namespace

bool looks_like_save(std::string_view bytes) {
    const std::string start = to_lower(decode_text(bytes.substr(0, save_summary_bytes)));
    return std::ranges::any_of(
        Lines(start), [](std::string_view line) { return trim(line).starts_with(save_keywords::signature); });
}

Result<SavedGame> read_save(const Catalog& catalog, std::string_view bytes) {
    return SaveReader(catalog, bytes).game();
}

Result<SaveSummary> read_save_summary(const Catalog& catalog, std::string_view start) {
    // The last line may have been cut in two.
    if (start.size() >= save_summary_bytes) start = start.substr(0, start.find_last_of("\r\n"));
    return SaveReader(catalog, start).summary();
}

}  // namespace qiguan
