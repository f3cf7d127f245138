#include "games/junqi/common/view/pieces.h"

#include <cstddef>

#include "core/base/text.h"
#include "core/storage/settings.h"
#include "games/junqi/common/rules/names.h"

namespace qiguan::junqi {

Piece small_tile(Kind kind, Seat army) {
    Piece piece = tile_of(kind, army);
    piece.letters = piece.initial;
    piece.hanzi = piece.hanzi_initial;
    return piece;
}

Piece guess_tile(Kind guess, Seat army) {
    constexpr std::size_t guess_letters = 3;
    Piece piece = tile_of(guess, army);
    piece.letters.resize(guess_letters);
    piece.hanzi = piece.hanzi_initial;
    piece.name = msg("junqi|{0} (your guess)", piece.name);
    piece.guessed = true;
    return piece;
}

std::string guess_action(std::string_view point, Kind kind) {
    return "guess " + std::string(point) + ' ' + std::string(kind == unknown ? "none" : names_of(kind).id);
}

Shortcut guess_menu(std::string_view point) {
    Shortcut menu{.key = 'm', .label = msg("junqi|mark")};
    for (const Kind kind : all_kinds) {
        const char key = to_lower(names_of(kind).initial).front();
        menu.menu.push_back({.key = key, .label = name_of(kind), .action = guess_action(point, kind)});
    }
    menu.menu.push_back({.key = '0', .label = msg("No guess"), .action = guess_action(point, unknown)});
    return menu;
}

Message history_of(std::string_view point, bool has_moved, KindSet victims) {
    std::vector<Message> names;
    for (const Kind kind : all_kinds)
        if (holds(victims, kind)) names.push_back(name_of(kind));
    const Message taken = joined(names, msg("list|, "));
    if (names.empty())
        return has_moved ? msg("{0} has moved, but never fought.", point)
                         : msg("{0} has never moved.", point);
    return has_moved ? msg("{0} took your {1}.", point, taken)
                     : msg("{0} has never moved, and took your {1}.", point, taken);
}

std::vector<Message> candidate_lines(std::string_view point, KindSet candidates) {
    constexpr std::size_t tiles_per_help_line = 6;
    std::vector<std::vector<Message>> rows;
    for (const Kind kind : all_kinds) {
        if (!holds(candidates, kind)) continue;
        if (rows.empty() || rows.back().size() == tiles_per_help_line) rows.emplace_back();
        rows.back().push_back(msg(names_of(kind).tile));
    }
    std::vector<Message> lines{msg("junqi|{0} can be:", point)};
    for (const auto& row : rows) lines.push_back(joined(row, Message::verbatim(" ")));
    return lines;
}

std::vector<Message> set_up_help() {
    return {msg("Pick two pieces to swap them."), msg("Flag: in a headquarters."),
            msg("Mines: on the back two ranks."), msg("Bombs: not on the front rank.")};
}

HelpSection battles_help() {
    return {
        msg("junqi|Battles"),
        {msg("Move onto an enemy piece to attack it. The stronger piece wins and the weaker leaves the "
             "board. Equal pieces both leave."),
         msg("From the strongest down: Marshal 9, General 8, Major General 7, Brigadier 6, Colonel 5, Major "
             "4, Captain 3, Lieutenant 2, Engineer 1."),
         msg("A bomb destroys any piece that it meets, and itself too. A mine destroys its attacker and "
             "stays; only an engineer digs it up unharmed, and a bomb blows it up.")}};
}

Option helper_option(bool (*applies)(const Options& chosen)) {
    Option helper = switch_option("helper", msg("What a piece can be"),
                                  msg("Lists what the enemy piece under the cursor can still be."), false);
    helper.applies = applies;
    return helper;
}

bool wants_helper(const Options& preferences) {
    return value_of(preferences, "helper") == "on";
}

Message attack_name(std::string_view attack, Kind attacker, Kind defender, Battle battle) {
    if ((attacker == unknown) != (defender == unknown) &&
        (attacker == unknown ? kills_defender(battle) : kills_attacker(battle))) {
        const Message tile = msg(names_of(attacker == unknown ? defender : attacker).tile);
        return battle == Battle::both ? msg("junqi|{0} ={1}", attack, tile)
                                      : msg("junqi|{0} -{1}", attack, tile);
    }
    if (battle == Battle::wins) return msg("junqi|{0}, won", attack);
    return battle == Battle::loses ? msg("junqi|{0}, lost", attack) : msg("junqi|{0}, tied", attack);
}

Message battle_sentence(const Message& attacker, const Message& defender, Kind target, Battle battle) {
    if (target == mine && battle == Battle::wins) return msg("The {0} digs up the mine.", attacker);
    if (target == mine && battle == Battle::loses) return msg("The {0} dies on a mine.", attacker);
    if (target == flag && battle == Battle::wins) return msg("The {0} takes the flag.", attacker);
    if (battle == Battle::wins) return msg("junqi|The {0} takes the {1}.", attacker, defender);
    if (battle == Battle::loses) return msg("The {0} falls to the {1}.", attacker, defender);
    return msg("The {0} and the {1} both fall.", attacker, defender);
}

Message site_forecast(std::string_view point, bool is_camp, bool is_headquarters) {
    if (is_camp) return msg("{0} is a camp: safe from attack.", point);
    return is_headquarters ? msg("{0} is a headquarters: no way out.", point) : Message{};
}

Message battle_forecast(Kind defender, Battle battle) {
    switch (battle) {
        case Battle::wins:
            return defender == mine ? msg("Digs up the mine.")
                                    : msg("junqi|Takes the {0}.", name_of(defender));
        case Battle::loses:
            return defender == mine ? msg("Dies on the mine.") : msg("Loses to the {0}.", name_of(defender));
        default: return msg("Falls together with the {0}.", name_of(defender));
    }
}

}  // namespace qiguan::junqi
