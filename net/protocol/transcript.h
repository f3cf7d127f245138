// Everything that the two ends of a link have done in one game, in one order. Both hold the same transcript,
// and an undo makes it longer like any other step.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "net/protocol/field_reader.h"

namespace qiguan::net {

struct Step {
    Seat seat = Seat::first;
    std::string tag;  // by which its author knows it again, should it lose its save
    Fields words;     // the kind, and what that takes; docs/protocol.md lists them

    const std::string& kind() const { return words.front(); }
    // Whether it is part of where the game starts: a move of --moves, or of a save of release 1.0.0.
    bool is_given() const { return kind().starts_with("given"); }

    // The prefix, and then the step.
    Fields fields(Fields prefix) const;
    static Result<Step> read(FieldReader& line);

    bool operator==(const Step&) const = default;
};

class Transcript {
public:
    const std::vector<Step>& steps() const { return steps_; }
    std::size_t size() const { return steps_.size(); }
    std::size_t given_count() const { return given_count_; }
    // A hash of all the steps, or of the first `length`.
    const std::string& head() const { return heads_.back(); }
    const std::string& head_at(std::size_t length) const { return heads_.at(length); }

    // Fails if the save would grow too long to be read again.
    Result<void> check_room(const Step& step) const;
    void append(Step step);
    // The step with the tag that the key gives it as the next one.
    Step tagged(Seat seat, Fields words, std::string_view key) const;

private:
    std::vector<Step> steps_;
    std::vector<std::string> heads_{"-"};
    std::size_t given_count_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace qiguan::net
