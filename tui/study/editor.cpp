#include "tui/study/editor.h"

#include <algorithm>
#include <utility>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/match/match_record.h"
#include "tui/painters/marks.h"
#include "tui/study/play_on.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

// In the panel, which has more room for them than the key line.
Section key_section() {
    constexpr int rows = 3;
    return {tr(msg("Keys")), rows, rows, 1, [](Canvas& canvas, Box box) {
                draw_keys(canvas, {box.x + 1, box.y, box.width - 1, box.height},
                          {{Message::verbatim("[ ]"), msg("other piece")},
                           {'x', msg("remove")},
                           {'c', msg("clear")},
                           {'t', msg("editor|turn")},
                           {':', msg("paste")},
                           {'a', msg("analyse")},
                           {'o', msg("play from here")}});
            }};
}

bool is_same_piece(const std::optional<Piece>& standing, const Piece& piece) {
    return standing && standing->army == piece.army && standing->letters == piece.letters;
}

}  // namespace

Result<Setup> setup_for_text(const GameKind& kind, const Options& options, std::string_view text) {
    Setup given{options, std::string(trim(text)), fresh_seed()};
    if (given.position.empty()) return fail("Type or paste a position.");
    const auto game = new_game(kind, given);
    if (game) return given;
    for (const Option& option : kind.options) {
        for (const OptionValue& value : option.values) {
            Setup changed = given;
            changed.options[option.id] = value.id;
            if (new_game(kind, changed)) return changed;
        }
    }
    return game.failure();
}

Editor::Editor(Shell& shell, const GameKind& kind, const Setup& setup) : StudyScreen(shell, kind) {
    Setup shown = setup;
    for (const auto& [id, value] : kind.editor.options) shown.options[id] = value;
    if (load(shown) || load(setup)) return;
    const Message refusal = load(shown).error();
    (void)load({kind.editor.options});
    flash(refusal, Foreground::bad);
}

Result<void> Editor::load(const Setup& setup) {
    const auto game = game_after_set_up(kind(), setup);
    if (!game) return game.failure();
    const Scene loaded = (*game)->scene({});
    if (loaded.width != scene_.width || loaded.height != scene_.height)
        board().set_cursor({loaded.width / 2, loaded.height / 2});
    scene_ = {.width = loaded.width, .height = loaded.height, .has_ends = loaded.has_ends};
    scene_.variant = loaded.variant;
    for (const Seat seat : kind().seats()) scene_.sides[seat].name = kind().name_of(seat);
    for (const Cell& cell : loaded.cells) scene_.cells.push_back({cell.name, cell.piece});
    turn_ = (*game)->status().turn;
    setup_ = {*complete_options(kind().options, setup.options), (*game)->position(), setup.deal};
    return {};
}

void Editor::recompose() {
    for (const auto& [id, value] : kind().editor.options) setup_.options[id] = value;
    setup_.position = kind().editor.compose(scene_, turn_);
}

void Editor::put(Point point, const std::optional<Piece>& piece) {
    scene_.at(point).piece = piece;
    recompose();
}

Message Editor::piece_name(const Piece& piece) const {
    const auto namesakes = std::ranges::count(palette(), piece.name, &Piece::name);
    if (namesakes == 1 || !piece.army) return piece.name;
    return msg("piece|{0} {1}", kind().name_of(*piece.army), piece.name);
}

void Editor::analyse() {
    if (const auto legal = position(); !legal) return report(legal.failure());
    if (Viewer* viewer = open_viewer(shell(), kind(), Record{setup_}, seat_at(kind(), board().facing())))
        viewer->explore();
}

void Editor::ask_position() {
    ask_text(shell(), msg("Paste a position"), msg("Type or paste its text, like the one in the panel."), "",
             [this](const std::string& text) -> Result<void> {
                 const auto setup = setup_for_text(kind(), setup_.options, text);
                 return setup ? load(*setup) : setup.failure();
             });
}

void Editor::open_palette() {
    Rows rows;
    for (const Piece& piece : palette())
        rows.push_back({piece_name(piece), [this, index = rows.size()] { brush_ = index; }});
    open_menu(msg("Pieces"), std::move(rows));
}

// The board is kept, unless the option makes it another one.
void Editor::change_option(const std::string& id, const std::string& value) {
    Options options = setup_.options;
    options[id] = value;
    const auto before = game_after_set_up(kind(), {setup_.options});
    const auto after = game_after_set_up(kind(), {options});
    if (before && after && (*before)->position() == (*after)->position()) {
        setup_.options = std::move(options);
        scene_.variant = (*after)->scene({}).variant;
    } else {
        report(load({std::move(options)}));
    }
}

void Editor::open_options() {
    Rows rows;
    for (const Option& option : kind().options) {
        if (kind().editor.options.contains(option.id) || (option.applies && !option.applies(setup_.options)))
            continue;
        Rows values;
        for (const OptionValue& value : option.values)
            values.push_back(
                {value.label, [this, id = option.id, chosen = value.id] { change_option(id, chosen); }});
        rows.push_back({option.title, [this, title = option.title, values] { open_menu(title, values); }});
    }
    open_menu(msg("Game options"), std::move(rows));
}

std::vector<KeyBinding> Editor::bindings() {
    const auto play = [this] {
        const auto legal = position();
        report(legal ? offer_play_on(shell(), *legal) : legal.failure());
    };
    const auto pass_turn = [this] {
        turn_ = kind().next_seat(turn_);
        recompose();
    };
    const auto clear = [this] {
        for (Cell& cell : scene_.cells) cell.piece.reset();
        recompose();
    };
    std::vector<KeyBinding> bindings{
        {'p', msg("Choose the piece..."), [this] { open_palette(); }},
        {'a', msg("Analyse"), [this] { analyse(); }},
        {'o', msg("Play from here"), play},
        {'t', msg("Change who is to move"), pass_turn},
        {':', msg("Paste a position"), [this] { ask_position(); }},
        {'x', msg("Remove this piece"), [this] { put(board().cursor(), std::nullopt); }},
        {'c', msg("Clear the board"), clear},
        {'r', msg("The usual start"), [this] { report(load({setup_.options})); }},
    };
    if (kind().options.size() > kind().editor.options.size())
        bindings.push_back({'g', msg("Game options"), [this] { open_options(); }});
    return bindings;
}

bool Editor::on_own_key(const Key& key) {
    const Board::Reaction reaction = board().on_key(key, scene_);
    if (reaction.chosen) {
        const Piece& piece = palette()[brush_];
        const bool removes = is_same_piece(scene_.at(*reaction.chosen).piece, piece);
        put(*reaction.chosen, removes ? std::nullopt : std::optional(piece));
    }
    if (key.is(Key::Code::backspace) || key.is(Key::Code::erase)) put(board().cursor(), std::nullopt);
    if (key.is(']') || key.is('0') || key.is(Key::Code::wheel_down)) brush_ = (brush_ + 1) % palette().size();
    if (key.is('[') || key.is(Key::Code::wheel_up))
        brush_ = (brush_ + palette().size() - 1) % palette().size();
    for (std::size_t index = 0; index < palette_boxes_.size(); ++index)
        if (key.is(Key::Code::click) && palette_boxes_[index].contains(key.spot)) brush_ = index;
    return reaction.handled;
}

std::vector<KeyHint> Editor::own_key_help() const {
    return {{msg("Arrows, h j k l"), msg("Move the cursor. The numeric keypad does too.")},
            {msg("Enter"), msg("Put the chosen piece down, or take it off again. So does a click.")},
            {Message::verbatim("[ ]  0"), msg("Choose another piece. So does a click on it in the panel.")},
            {Message::verbatim("Del"), msg("Remove this piece")}};
}

// Where the armies have many pieces, each starts a row.
Section Editor::palette_section(int width) {
    const DisplayOptions display = context().display();
    std::vector<Box> places;
    Spot next;
    for (std::size_t index = 0; index < palette().size(); ++index) {
        const int cells = width_of(piece_glyph(palette()[index], display)) + 1;
        const bool new_army = index > 1 && palette()[index].army != palette()[index - 1].army;
        if (new_army || next.x + cells + 1 > width) next = {0, next.y + 1};
        places.push_back({next.x, next.y, cells, 1});
        next.x += cells;
    }
    return {tr(msg("Piece: {0}", piece_name(palette()[brush_]))), next.y + 1, next.y + 1, 0,
            [this, places, display](Canvas& canvas, Box box) {
                palette_boxes_ = places;
                for (std::size_t index = 0; index < places.size(); ++index) {
                    Box& place = palette_boxes_[index];
                    place = {box.x + 1 + place.x, box.y + place.y, place.width, 1};
                    const Piece& piece = palette()[index];
                    Style style{piece.army == Seat::first ? Foreground::accent : Foreground::plain};
                    if (kind().has_allies()) style = {Foreground::on_tile, tile_colours[*piece.army]};
                    style.bold = style.reverse = index == brush_;
                    canvas.write(place.corner(), piece_glyph(piece, display), style);
                }
                const Box& chosen = palette_boxes_[brush_];
                canvas.write({chosen.x - 1, chosen.y}, "[", {Foreground::accent});
                canvas.write({chosen.right() - 1, chosen.y}, "]", {Foreground::accent});
            }};
}

void Editor::draw(Canvas& canvas) {
    const auto legal = position();
    Frame frame{.title = tr(msg("{0}  set up a position", kind().title)) + "  " + tr(scene_.variant),
                .corner = scene_.at(board().cursor()).name,
                .keys = {{msg("Enter"), msg("editor|put")}}};
    const Message turn = msg("{0} to move.", kind().name_of(turn_));
    frame.status = sentences({turn, !legal                 ? legal.error()
                                    : legal->here().over() ? legal->here().status().outcome->explanation
                                                           : msg("The position is legal.")});
    if (!legal) frame.status_colour = Foreground::bad;

    const BoardPage page = draw_page(canvas, scene_, {.cursor = board().cursor()}, std::move(frame));
    const int width = page.panel.width;
    const std::vector<Section> sections{
        palette_section(width), key_section(),
        text_section(msg("As text"), std::vector{Message::verbatim(setup_.position)}, width, 2,
                     {Foreground::faint}),
        text_section(msg("Legend"), page.legend, width, 3, {Foreground::faint})};
    draw_sections(canvas, page.panel, sections);
}

}  // namespace qiguan::tui
