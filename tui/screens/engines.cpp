#include "tui/screens/engines.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/engines/installed_engines.h"
#include "core/storage/engine_settings.h"
#include "tui/play/narration.h"
#include "tui/screens/engine_page.h"
#include "tui/widgets/menu_screen.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

class EnginesScreen final : public MenuScreen {
public:
    explicit EnginesScreen(Shell& shell) : MenuScreen(shell) {
        for (const GameKind* kind : context().catalog) installed_[kind] = installed_engines(*kind);
    }

private:
    Message title() const override { return msg("Settings  {0}", msg("Engines")); }

    Rows rows() override {
        Rows rows;
        for (const GameKind* kind : context().catalog)
            if (!kind->protocols.empty()) add_rows(rows, *kind);
        return rows;
    }

    void add_rows(Rows& rows, const GameKind& kind) {
        rows.push_back({.label = kind.title, .gap_above = !rows.empty()});
        rows.push_back(option_row(engine_choice(context(), kind, default_engine_key(kind)),
                                  default_engine(context().settings, kind),
                                  [this, &kind](const std::string& name) {
                                      report(make_default_engine(context().settings, kind, name));
                                  }));
        const std::vector<OutsideEngineConfig> own = own_engines(context().settings, kind);
        for (const OutsideEngineConfig& engine : own)
            rows.push_back(
                {.label = msg("{0}...", engine.name),
                 .choose = [this, &kind, name = engine.name] { open_engine_page(shell(), kind, name); },
                 .value = Message::verbatim(to_upper(engine.protocol->id)),
                 .help = Message::verbatim(engine.command)});
        for (const OutsideEngineConfig& engine : installed_[&kind])
            if (std::ranges::count(own, engine.command, &OutsideEngineConfig::command) == 0)
                rows.push_back({.label = msg("Add {0}", engine.name),
                                .choose = [this, &kind, &engine] { report(add(kind, engine)); },
                                .value = msg("found on this machine"),
                                .help = Message::verbatim(engine.command)});
        rows.push_back(
            {.label = msg("Add by command..."),
             .choose = [this, &kind] { ask_command(kind); },
             .help = msg("Any engine that speaks {0}, on this machine or through ssh.", protocols_of(kind))});
    }

    static Message protocols_of(const GameKind& kind) {
        std::vector<Message> names;
        names.reserve(kind.protocols.size());
        for (const EngineProtocol& protocol : kind.protocols)
            names.push_back(Message::verbatim(to_upper(protocol.id)));
        return joined(names, msg(" or "));
    }

    void ask_command(const GameKind& kind) {
        ask_text(shell(), msg("Add an engine for {0}", kind.title),
                 msg("The protocol, {0}, then a colon and the command line.", protocols_of(kind)),
                 kind.protocols.front().id + ":", [this, &kind](const std::string& typed) -> Result<void> {
                     const auto engine = read_outside_engine(kind, typed);
                     return engine ? add(kind, *engine) : engine.failure();
                 });
    }

    // Its page opens once a popup that asked for it has closed.
    Result<void> add(const GameKind& kind, const OutsideEngineConfig& engine) {
        const auto name = add_engine(context().settings, kind, engine);
        if (!name) return name.failure();
        opening_ = context().loop.after(
            Milliseconds{0}, [this, &kind, name = *name] { open_engine_page(shell(), kind, name); });
        return {};
    }

    std::map<const GameKind*, std::vector<OutsideEngineConfig>> installed_;
    EventLoop::Subscription opening_;
};

}  // namespace

void open_engines(Shell& shell) {
    shell.open<EnginesScreen>();
}

Option engine_choice(const Context& context, const GameKind& kind, std::string_view key) {
    Option option = *context.settings.find(key);
    option.values.clear();
    for (const std::string& name : engine_names(context.settings, kind))
        option.values.push_back({name, engine_title(kind, name)});
    return option;
}

}  // namespace qiguan::tui
