#include "core/game/record_format.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

namespace qiguan {
namespace {

class SingleRecord final : public Collection {
public:
    explicit SingleRecord(Record record) : record_(std::move(record)) {}

    std::size_t size() const override { return 1; }
    std::string title(std::size_t /*index*/) const override {
        return record_title(record_.players, record_.result, record_.event, record_.date);
    }
    Result<Record> read(std::size_t /*index*/) const override { return record_; }

private:
    Record record_;
};

class TextCollection final : public Collection {
public:
    TextCollection(std::string text, TextGames format)
        : text_(std::move(text)), format_(std::move(format)), games_(format_.split(text_)) {}

    std::size_t size() const override { return games_.size(); }
    std::string title(std::size_t index) const override { return format_.title(games_[index]); }
    Result<Record> read(std::size_t index) const override { return format_.read(games_[index]); }
    std::string_view text_of(std::size_t index) const override { return trim(games_[index]); }

    std::optional<std::string> with_game(std::size_t index, std::string_view game) const override {
        std::string text;
        const char* copied = text_.data();
        for (std::size_t other = 0; other < size(); ++other) {
            const std::string_view old = text_of(other);
            if (old.empty() || (other != index && !format_.relabel)) continue;
            text.append(copied, old.data());
            text += other == index ? std::string(trim(game)) : format_.relabel(old);
            copied = old.data() + old.size();
        }
        text.append(copied, text_.data() + text_.size());
        if (index == size()) text.append(text.ends_with('\n') ? "\n" : "\n\n").append(game);
        return text;
    }

private:
    std::string text_;
    TextGames format_;
    std::vector<std::string_view> games_;
};

}  // namespace

std::unique_ptr<Collection> text_collection(std::string text, TextGames format) {
    return std::make_unique<TextCollection>(std::move(text), std::move(format));
}

std::string Source::decode(std::string encoded, std::string_view label) const {
    DecodedRecord decoded = decode_record(std::move(encoded), encoding, label);
    if (on_remark && !decoded.remark.empty()) on_remark(decoded.remark);
    return std::move(decoded.text);
}

std::unique_ptr<Collection> single_record(Record record) {
    return std::make_unique<SingleRecord>(std::move(record));
}

std::string record_title(const PerSeat<std::string>& players, std::string_view result, std::string_view event,
                         std::string_view date, std::string_view name) {
    std::vector<std::string> parts;
    if (!name.empty() && name != event) parts.emplace_back(name);
    const auto team = [&](Seat seat, Seat ally) {
        return players[ally].empty() ? players[seat] : players[seat] + ", " + players[ally];
    };
    if (players != PerSeat<std::string>())
        parts.push_back(team(Seat::first, Seat::third) + " - " + team(Seat::second, Seat::fourth));
    for (const std::string_view part : {result, event, date})
        if (!part.empty()) parts.emplace_back(part);
    return printable(join(parts, "  "));
}

}  // namespace qiguan
