// The services and settings that the screens and plain mode share.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game_kind.h"
#include "core/os/event_loop.h"
#include "core/session/attended_time.h"
#include "core/storage/settings.h"
#include "tui/painters/painter.h"
#include "tui/terminal/probe.h"

namespace qiguan::tui {

// What the terminal and the locale allow.
struct Capabilities {
    int colours = 0;
    bool utf8 = false;
    bool cjk_font = true;  // the Linux console has none
    TerminalFeatures terminal;
};

struct Context {
    EventLoop& loop;
    Settings& settings;
    Catalog catalog;
    std::map<std::string, Painter> painters;  // by game id
    Capabilities capabilities;
    PresenceCheck presence;  // set by the view that has the terminal
    // The process can reach no file and start no program, so the menus leave out what would only fail.
    bool is_guest = false;

    Painter painter(const GameKind& kind) const { return painters.at(kind.id); }
    // The capabilities, restricted by the settings.
    DisplayOptions display() const;
    // An index into GameKind::notations.
    std::size_t notation(const GameKind& kind) const;
    Options preferences(const GameKind& kind) const { return settings.group(kind.id, kind.preferences); }
    Options engine_options(const GameKind& kind) const {
        return settings.group(kind.id, kind.engine_options);
    }
    // A built-in engine or one of the player's own. The built-in default stands in for any other name.
    std::unique_ptr<Engine> make_engine(const GameKind& kind, std::string_view name) const;
    // The player's default, for hints, analysis and review.
    std::unique_ptr<Engine> make_adviser(const GameKind& kind) const;
    // One of that engine for each thread of a review.
    std::vector<std::unique_ptr<Engine>> make_reviewers(const GameKind& kind, std::string_view name) const;
    int threads() const;
    int analysis_threads() const;
    // Call it at the start, and when the setting changes.
    void apply_language() const;
};

// Reads the locale, and then switches the process to a UTF-8 one in any case. DisplayOptions decides which
// characters are written.
Capabilities adopt_locale();

}  // namespace qiguan::tui
