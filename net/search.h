// Looks for waiting hosts, on this machine and over Bluetooth, for as long as it is kept.
#pragma once

#include <vector>

#include "net/streams/errand.h"
#include "net/streams/stream.h"

namespace qiguan::net {

class Search {
public:
    // `changed` is called from the loop, and must not destroy the search.
    Search(EventLoop& loop, std::string adapter, std::function<void()> changed);

    // This machine's first.
    std::vector<Sighting> hosts() const;
    // What the Bluetooth search is doing, or why it cannot.
    const Message& progress() const { return progress_; }
    const Message& trouble() const { return trouble_; }
    // How many times it has asked every device in range.
    int rounds() const { return rounds_; }

private:
    void look_here();
    void start_round();
    void add(const Sighting& host);
    void finish_round(const Result<std::vector<Sighting>>& found);

    EventLoop& loop_;
    std::string adapter_;
    std::function<void()> changed_;
    std::vector<Sighting> here_;
    std::vector<Sighting> nearby_;
    Message progress_;
    Message trouble_;
    int rounds_ = 0;
    EventLoop::Subscription next_look_;
    EventLoop::Subscription next_round_;
    std::optional<Errand> round_;
};

}  // namespace qiguan::net
