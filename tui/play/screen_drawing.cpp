#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "tui/play/estimate.h"
#include "tui/play/move_numbers.h"
#include "tui/play/screen.h"
#include "tui/translation.h"
#include "tui/widgets/board_page.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int status_cells = 74;
constexpr Milliseconds little_time{30'000};
constexpr std::size_t chat_lines_in_panel = 8;

// The order in which the panel's sections get rows.
enum SectionRank : std::uint8_t {
    trouble_rank,
    help_rank,
    moves_rank,
    chat_rank,
    legend_rank,
    computer_rank
};

struct StatusPart {
    Message text;
    int rank;  // the highest is dropped first
};

// Drops the least needed sentences until the rest fit one line.
std::vector<Message> fitting(std::vector<StatusPart> parts) {
    for (;;) {
        std::vector<Message> kept;
        kept.reserve(parts.size());
        for (const StatusPart& part : parts) kept.push_back(part.text);
        const auto least_needed = std::ranges::max_element(parts, {}, &StatusPart::rank);
        if (width_of(sentences(kept)) <= status_cells || least_needed->rank == 0) return kept;
        parts.erase(least_needed);
    }
}

Message link_corner(const LinkStatus& link) {
    switch (link.state) {
        case LinkStatus::State::connected: return msg("{0}: connected", link.medium);
        case LinkStatus::State::waiting: return msg("reconnecting");
        default: return msg("not connected");
    }
}

Section loading_section(double share) {
    return {tr(msg("loading, {0}%", static_cast<int>(share * 100))), 1, 1, trouble_rank,
            [share](Canvas& canvas, Box box) {
                write_progress(canvas, {box.x + 1, box.y}, box.width - 2, share);
            }};
}

std::vector<Message> computer_lines(const ComputerPlayer& computer, Team team, const Narrator& narrator) {
    const Analysis& latest = computer.latest();
    if (latest.lines.empty() || !latest.scored) return {};
    const Message verdict = describe_lead(latest, narrator.team(team), narrator.team(other(team)));
    if (latest.lines.front().visits > 0) return {msg("{0} visits  {1}", latest.nodes, verdict)};
    return {latest.depth > 0 ? msg("depth {0}  {1}", latest.depth, verdict) : verdict};
}

}  // namespace

std::vector<Message> PlayScreen::status(const Scene& scene, const Narrator& narrator) const {
    if (look_back_.position() && flash_.empty())
        return {msg("Looking back: {0}.", MoveNumbers(view()).name(look_back_.moves(), view().move_count())),
                narrator.turn()};
    if (!flash_.empty()) {
        std::vector<StatusPart> parts{{Message::verbatim(sentences(flash_)), 0}};
        if (!flash_is_error_ && !view().offer() && !controller_.needs_handover())
            parts.push_back({narrator.turn(), 1});
        return fitting(std::move(parts));
    }
    if (const auto link = controller_.session().link();
        link && link->state != LinkStatus::State::connected && !view().over())
        return {link->trouble};
    if (!controller_.trouble().empty()) return {msg("The computer cannot go on. Press g to try again.")};
    if (view().over()) return fitting({{narrator.headline(), 0}, {view().status().outcome->explanation, 1}});

    std::vector<StatusPart> parts;
    const auto last = std::ranges::find_if(view().log().rbegin(), view().log().rend(),
                                           [](const Ply& ply) { return !ply.entry().is_note; });
    if (last != view().log().rend())
        for (Message& sentence : narrator.ply(*last))
            if (sentence != view().status().alert)
                parts.push_back(
                    {std::move(sentence), (cursor_moved_ ? 4 : 1) + static_cast<int>(parts.size())});
    parts.push_back({view().status().alert, 0});

    if (view().offer() && !controller_.needs_handover()) {
        parts.push_back({narrator.offer(*view().offer()), 0});
    } else if (controller_.needs_handover()) {
        parts.push_back({msg("Press Enter, and pass the keyboard."), 0});
    } else if (controller_.paused()) {
        parts.push_back({msg("Paused. Enter goes on."), 0});
    } else {
        parts.push_back({narrator.turn(), 0});
    }
    if (!controller_.may_act()) return fitting(std::move(parts));

    const std::vector<Choice> legal = board_.picked() ? choices() : std::vector<Choice>{};
    const auto aimed = std::ranges::find(
        legal, std::vector{board_.picked().value_or(Point{}), board_.cursor()}, &Choice::picks);
    if (aimed != legal.end())
        parts.push_back(
            {msg("Enter plays {0}.", narrator.action_name(controller_.seat(), aimed->action)), 2});
    parts.push_back({scene.at_cursor, 3});
    return fitting(std::move(parts));
}

Frame PlayScreen::frame(const Scene& scene, const Narrator& narrator) {
    Frame frame{.title = tr(view().kind().title), .status = sentences(status(scene, narrator))};
    for (const Message& part : {scene.variant, describe_opposition(view().kind(), view().config())})
        if (!part.empty()) frame.title += "  " + tr(part);
    if (!flash_.empty())
        frame.status_colour = flash_is_error_ ? Foreground::bad : Foreground::accent;
    else if (!view().status().alert.empty() || look_back_.position())
        frame.status_colour = Foreground::accent;

    const SaveFile& file = controller_.session().save_file();
    const auto link = controller_.session().link();
    const Message corner = !file.trouble().empty() ? msg("NOT SAVED")
                           : link                  ? link_corner(*link)
                           : file.saved()          ? msg("saved")
                                                   : Message{};
    frame.corner = tr(corner);
    if (!file.trouble().empty() || (link && link->state != LinkStatus::State::connected))
        frame.corner_colour = Foreground::bad;

    frame.keys = key_hints(scene);
    return frame;
}

std::vector<KeyHint> PlayScreen::key_hints(const Scene& scene) {
    if (look_back_.position())
        return {{msg("Left/Right"), msg("step")}, {msg("Enter"), msg("return")}, {msg("Tab"), msg("menu")}};
    std::vector<KeyHint> keys;
    const bool arranging = view().status().phase == Phase::setup;
    const Message enter = view().over()                              ? msg("result")
                          : controller_.is_watching()                ? msg("pause")
                          : arranging                                ? msg("swap")
                          : view().status().phase == Phase::counting ? msg("counting|mark")
                          : scene.has_ends                           ? msg("pick/place")
                                                                     : msg("play");
    const bool only_looks = controller_.is_spectator() && !view().over();
    if (!arranging && !only_looks) keys.emplace_back(msg("Enter"), enter);
    for (const KeyBinding& binding : bindings())
        if (!binding.brief.empty()) keys.emplace_back(binding.key, binding.brief);
    if (arranging && !only_looks) keys.emplace_back(msg("Enter"), enter);
    keys.insert(keys.end(), {{msg("Tab"), msg("menu")}, {'?', msg("help")}});
    return keys;
}

PlayerCard PlayScreen::card(Seat seat, const Scene& scene, const Narrator& narrator) const {
    PlayerCard card{.side = scene.sides[seat],
                    .who = tr(view().clocks() ? narrator.short_player(seat) : narrator.player(seat)),
                    .to_act = view().status().may_act[seat]};
    if (const auto& clocks = view().clocks()) {
        const TimeControl& control = *view().config().clock;
        const Milliseconds left = clocks->left(seat);
        card.clock = clock_face(control, left);
        card.short_of_time =
            control.in_periods(left) ? time_shown(control, left) < control.period / 3 : left < little_time;
    }
    return card;
}

std::vector<Section> PlayScreen::sections(const Scene& scene, const Narrator& narrator,
                                          const std::vector<Message>& legend, int width) const {
    const auto name_of = [narrator](std::size_t index) {
        return narrator.move_name(narrator.view().log()[index]);
    };
    const int moves = look_back_.position() ? look_back_.moves() : view().move_count();
    const auto latest = moves == 0 ? std::nullopt : std::optional<std::size_t>(moves - 1);

    std::vector<Section> sections;
    Session& session = controller_.session();
    if (const Message& trouble = session.save_file().trouble(); !trouble.empty())
        sections.push_back(
            text_section(msg("NOT SAVED"), std::vector{trouble}, width, trouble_rank, {Foreground::bad}));
    for (const Message& trouble : {controller_.trouble(), controller_.hint_trouble()})
        if (!trouble.empty())
            sections.push_back(
                text_section(msg("Engine"), std::vector{trouble}, width, trouble_rank, {Foreground::bad}));
    if (view().status().phase != Phase::setup)
        sections.push_back(
            moves_section(view().log(), name_of, latest, view().kind(), scene.remark, moves_rank));
    if (const Message series = narrator.series(); !series.empty())
        sections.push_back(text_section(msg("Series"), std::vector{series}, width, help_rank));
    if (const auto& estimate = controller_.estimate(); estimate && !look_back_.position())
        sections.push_back(text_section(msg("Estimate"), std::vector{estimate->verdict}, width, help_rank));
    std::vector<Message> advice;
    if (const auto& hint = controller_.hint(); hint && !hint->is_whole())
        advice = {hint->sentence(), msg("Press i for more.")};
    if (controller_.threat()) advice.push_back(controller_.threat()->sentence);
    sections.push_back(text_section(msg("Coach"), advice, width, trouble_rank));
    sections.back().least = sections.back().wanted;
    sections.push_back(text_section(msg("Notes"), scene.help, width, help_rank));
    sections.back().least = sections.back().wanted;

    if (session.link() && !controller_.is_spectator()) {
        std::vector<PanelLine> lines;
        const auto& chat = session.chat();
        for (std::size_t index = chat.size() - std::min(chat.size(), chat_lines_in_panel);
             index < chat.size(); ++index) {
            const Message who = narrator.speaker(chat[index]);
            lines.push_back({tr(msg("{0}: {1}", who, chat[index].text)),
                             {chat[index].own ? Foreground::faint : Foreground::plain}});
        }
        sections.push_back(text_section(unread_ > 0 ? msg("Chat ({0} new)", unread_) : msg("Chat"), lines,
                                        width, chat_rank, true));
    }
    // A player is not told the computer's opinion unless they ask for an estimate.
    std::vector<Message> opinions;
    for (const Seat seat : view().seats())
        if (const ComputerPlayer* computer = controller_.computer(seat);
            computer && controller_.is_watching() && view().status().phase == Phase::play)
            for (Message& line : computer_lines(*computer, view().kind().team_of(seat), narrator))
                opinions.push_back(std::move(line));
    if (const auto share = controller_.loading()) sections.push_back(loading_section(*share));
    sections.push_back(text_section(msg("Computer"), opinions, width, computer_rank, {Foreground::faint}));
    sections.push_back(text_section(msg("Legend"), legend, width, legend_rank, {Foreground::faint}));
    return sections;
}

void PlayScreen::mark_aids(Overlay& overlay) const {
    if (controller_.hint()) controller_.hint()->mark(overlay);
    if (controller_.threat()) overlay.add_move(controller_.threat()->picks, Tone::bad);
    if (controller_.correction())
        overlay.areas.push_back({controller_.correction()->judgement.explanation.points, Tone::bad});
}

void PlayScreen::draw_curtain(Canvas& canvas, const Narrator& narrator) const {
    const Box page =
        draw_frame(canvas, {.title = tr(view().kind().title),
                            .keys = {{msg("Enter"), msg("show my pieces")}, {'q', msg("leave")}}});
    const Message& side = narrator.side(controller_.seat());
    const int middle = page.y + page.height / 2;
    write_centred(canvas, {page.x, middle - 1, page.width, 1}, tr(msg("Pass the keyboard to {0}.", side)),
                  {Foreground::accent, Background::none, true});
    write_centred(canvas, {page.x, middle + 1, page.width, 1},
                  tr(msg("{0}, press Enter when nobody else is looking.", side)));
}

void PlayScreen::draw_prompt(Canvas& canvas, Box line) const {
    const int start = canvas.write(line.corner(), prompt_->is_chat ? tr(msg("say:")) : ":",
                                   {Foreground::accent, Background::none, true}) +
                      1;
    shell().place_caret(prompt_->editor.draw(canvas, {start, line.y}, line.right() - start));
    if (prompt_->editor.empty() && !prompt_->is_chat)
        canvas.write({start + 1, line.y},
                     shorten(tr(msg("{0}, or help", view().kind().move_example)), line.right() - start - 1),
                     {Foreground::faint});
}

// Wakes the loop when the running clock's face next changes.
void PlayScreen::watch_clock() {
    const auto& clocks = view().clocks();
    if (!clocks || !clocks->running() || clocks->left(*clocks->running()).count() == 0) return;
    const Milliseconds shown = time_shown(*view().config().clock, clocks->left(*clocks->running()));
    tick_ = context().loop.after(shown % std::chrono::seconds(1) + Milliseconds{1}, [] {});
}

void PlayScreen::draw(Canvas& canvas) {
    const Narrator narrator = controller_.narrator();
    if (controller_.is_curtained()) return draw_curtain(canvas, narrator);
    watch_clock();

    const Scene shown = scene();
    const std::vector<Choice> legal = choices();
    const bool has_cursor = !view().over() && !view().status().is_out[controller_.seat()] &&
                            !controller_.is_watching() && !look_back_.position();
    Overlay overlay = has_cursor ? board_.overlay(shown, legal) : Overlay{};
    if (!look_back_.position()) mark_aids(overlay);

    Frame parts = frame(shown, narrator);
    if (prompt_) parts.status.clear();
    if (prompt_)
        parts.keys = {{msg("Enter"), prompt_->is_chat ? msg("send") : msg("confirm")},
                      {msg("Esc"), msg("cancel")}};
    const DisplayOptions display = context().display();
    const BoardPage page = draw_board_page(canvas, board_, shown, std::move(overlay), display, parts);
    side_ = page.side;

    const Seat bottom =
        shown.has_ends ? seat_at(view().kind(), board_.facing()) : view().lone_human().value_or(Seat::first);
    std::vector<PlayerCard> cards;
    for (const Seat seat : seats_from(view().kind(), bottom)) cards.push_back(card(seat, shown, narrator));
    draw_panel(canvas, page.panel, cards, sections(shown, narrator, page.legend, page.panel.width), display);
    if (prompt_) return draw_prompt(canvas, page.status);
    // A board that is labelled for Chinese notation has no use for a point's coordinates.
    const bool names_points = !view().kind().notations[context().notation(view().kind())].hanzi;
    if (has_cursor && names_points && page.status.height == 1 && width_of(parts.status) <= status_cells)
        write_right(canvas, {page.status.right(), page.status.y}, shown.at(board_.cursor()).name);
}

}  // namespace qiguan::tui
