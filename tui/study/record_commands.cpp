#include "tui/study/record_commands.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/storage/record_output.h"
#include "tui/study/commentary.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {
namespace {

std::string* own_field(GameInformation& information, const GameKind& kind, std::string_view id) {
    if (const auto seat = seat_from_id(id, kind.seats())) return &information.players[*seat];
    return id == "result"  ? &information.result
           : id == "event" ? &information.event
           : id == "date"  ? &information.date
                           : nullptr;
}

}  // namespace

std::vector<InformationField> information_fields(const TreeCursor& cursor) {
    const Record& record = cursor.record();
    const GameKind& kind = cursor.kind();
    std::vector<InformationField> fields;
    for (const Seat seat : kind.seats())
        fields.push_back({std::string(seat_id(seat)), kind.name_of(seat), record.players[seat]});
    fields.insert(fields.end(), {{"result", msg("record|Result"), record.result},
                                 {"event", msg("record|Event"), record.event},
                                 {"date", msg("record|Date"), record.date}});
    Facts tags = record.other_tags;
    const auto format = writer_for_notes(kind, "", record.format);
    const bool is_sgf = format && (*format)->id == "sgf";
    for (const char* usual : is_sgf ? std::vector{"GN", "PC", "BR", "WR"} : std::vector{"Title", "Site"})
        if (std::ranges::count(tags, usual, &Facts::value_type::first) == 0) tags.emplace_back(usual, "");
    for (const auto& [name, value] : tags) fields.push_back({name, tag_title(name), value});
    for (const Option& option : kind.options)
        if (const std::string_view value = value_of(record.setup.options, option.id); !value.empty())
            fields.push_back({option.id, option.title, std::string(value)});
    return fields;
}

Result<void> set_information_field(TreeCursor& cursor, std::string_view id, const std::string& value) {
    const std::vector<InformationField> fields = information_fields(cursor);
    const auto field =
        std::ranges::find(fields, to_lower(id), [](const InformationField& one) { return to_lower(one.id); });
    if (field == fields.end()) {
        std::vector<std::string> ids;
        ids.reserve(fields.size());
        for (const InformationField& known : fields) ids.push_back(known.id);
        return fail("Choose from: {0}", join(ids, ", "));
    }
    GameInformation information = GameInformation::of(cursor.record());
    const auto option = std::ranges::find(cursor.kind().options, field->id, &Option::id);
    const auto tag = std::ranges::find(information.other_tags, field->id, &Facts::value_type::first);
    if (std::string* own = own_field(information, cursor.kind(), field->id)) {
        *own = one_line(value);
    } else if (option != cursor.kind().options.end()) {
        const auto read = option->read(value);
        if (!read) return read.failure();
        information.options[field->id] = *read;
    } else if (tag == information.other_tags.end()) {
        if (!value.empty()) information.other_tags.emplace_back(field->id, value);
    } else if (value.empty()) {
        information.other_tags.erase(tag);
    } else {
        tag->second = value;
    }
    return cursor.set_information(information);
}

void toggle_mark(TreeCursor& cursor, Point point, const MarkKind& kind) {
    const std::vector<Mark> marks = marks_of(cursor.record().tree[cursor.node()].properties);
    const auto old = std::ranges::find(marks, point, &Mark::point);
    if (old != marks.end() && old->shape == kind.shape) return cursor.set_mark({point});
    Mark mark{point, std::string(kind.shape)};
    constexpr int letters = 26;
    for (int count = 0;
         mark.shape == "LB" && (count == 0 || std::ranges::count(marks, mark.label, &Mark::label) > 0);
         ++count)
        mark.label = kind.id == "letter" && count < letters ? std::string(1, static_cast<char>('A' + count))
                                                            : std::to_string(count + 1);
    cursor.set_mark(mark);
}

std::vector<Label> shown_marks(const TreeCursor& cursor, const Scene& scene) {
    return shown_marks(cursor.record().tree[cursor.node()].properties, scene);
}

std::vector<Label> shown_marks(const Properties& properties, const Scene& scene) {
    constexpr int widest_label = 3;
    std::vector<Label> shown;
    for (const Mark& mark : marks_of(properties)) {
        const auto* kind = std::ranges::find(mark_kinds, mark.shape, &MarkKind::shape);
        std::u32string text = to_code_points(printable(mark.shape == "LB"         ? trim(mark.label)
                                                       : kind == mark_kinds.end() ? "*"
                                                                                  : kind->symbol))
                                  .substr(0, widest_label);
        while (width_of(to_utf8(text)) > widest_label) text.pop_back();
        if (scene.contains(mark.point) && !text.empty())
            shown.push_back({.point = mark.point,
                             .text = to_utf8(text),
                             .shape = kind == mark_kinds.end() ? Label::Shape::none : kind->drawn});
    }
    return shown;
}

bool is_problem(const Record& record) {
    const bool has_result = !record.result.empty() && record.result != "*";
    const bool is_game = has_result && record.players != PerSeat<std::string>();
    return !record.origin.path.empty() && !record.setup.position.empty() && record.tree.move_count() > 0 &&
           !is_game;
}

Result<Origin> save_record(const Catalog& catalog, const GameKind& kind, const Record& record,
                           const std::string& path) {
    const auto format =
        writer_for_notes(kind, path, is_same_file(record.origin.path, path) ? record.format : "");
    return format ? write_record(catalog, path, **format, record) : format.failure();
}

}  // namespace qiguan::tui
