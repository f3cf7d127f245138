// Replays and edits a record: steps, variations, comments, marks, and live analysis.
// viewer.cpp takes the keys, viewer_editing.cpp changes the record, viewer_explorer.cpp shows the openings,
// and viewer_drawing.cpp draws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/study/tree_cursor.h"
#include "tui/library/explorer_panel.h"
#include "tui/play/narration.h"
#include "tui/puzzles/group_inquiry.h"
#include "tui/study/live_analysis.h"
#include "tui/study/record_commands.h"
#include "tui/study/study_screen.h"

namespace qiguan::tui {

class Viewer final : public StudyScreen {
public:
    Viewer(Shell& shell, TreeCursor replay, Seat bottom = Seat::first);

    ~Viewer() override;

    void draw(Canvas& canvas) override;
    void on_paste(const std::string& text) override;
    void on_return() override;

    void go_to(MoveTree::Id node);
    // Turns the analysis on, with the cursor ready for a move.
    void explore();
    // Turns the Explorer on, for an empty board whose bare moves are not worth a question before leaving.
    void browse_openings(ExplorerSource source);
    // Asks whether to go on with the edits that a draft holds.
    void offer_draft(const std::string& path);

private:
    std::vector<KeyBinding> bindings() override;
    bool on_own_key(const Key& key) override;
    std::vector<KeyHint> own_key_help() const override;
    void leave() override;

    const SeatView& here() const { return tree_.here(); }
    Seat mover() const { return next_to_act(here().status()); }
    Narrator narrator() const;
    Scene scene() const;
    std::vector<Choice> choices() const { return tree_.here(mover()).game().choices(mover()); }

    // viewer.cpp
    void add_line_bindings(std::vector<KeyBinding>& bindings);
    bool on_browsing_key(const Key& key);
    bool on_trying_key(const Key& key);
    void moved();
    void step(int entries);
    void autoplay();
    void start_autoplay();
    void begin_trying();
    Result<void> try_move(const std::string& typed);
    void toggle_analysis();
    void change_viewpoint();
    void ask_group();
    void ask_move();
    void open_continuations();
    void open_details();
    void switch_variation(int direction);
    // Nothing goes on thinking or moving behind another screen.
    void stand_still();

    // viewer_editing.cpp
    void add_edit_bindings(std::vector<KeyBinding>& bindings);
    void edited(const Result<void>& result, const Message& done);
    void open_marks();
    void open_glyphs();
    void mark(Point point);
    void open_copy();
    void reopen();
    Result<void> load(Result<Record> record);
    void save();
    void drop_draft();

    // viewer_explorer.cpp
    void show_explorer(ExplorerSource source);
    void add_explorer_bindings(std::vector<KeyBinding>& bindings);
    bool on_explorer_key(const Key& key);
    void add_explorer_sections(std::vector<Section>& sections, const Narrator& narrator, int width, int rank,
                               int opening_rank);

    // viewer_drawing.cpp
    std::vector<Message> status(const Scene& scene, const Narrator& narrator) const;
    Frame frame(const Scene& scene, const Narrator& narrator) const;
    Section move_list(const Scene& scene, const Narrator& narrator) const;
    Section comment_section(int width);
    Section variation_section(const Narrator& narrator) const;

    TreeCursor tree_;
    std::optional<Seat> viewpoint_;  // whose copy of a game with secrets is shown; nothing for the referee's
    bool trying_ = false;            // the arrows move the cursor, and not through the game
    // While the cursor places marks and not pieces. Null is a label that the player types.
    std::optional<const MarkKind*> marking_;
    bool hides_future_;
    bool shows_tree_ = false;
    bool discards_edits_ = false;
    std::string draft_;  // the file from which unsaved edits were restored
    int comment_scroll_ = 0;
    std::optional<LiveAnalysis> analysis_;
    bool analysis_paused_ = false;
    std::optional<GroupInquiry> group_;
    std::optional<ExplorerPanel> explorer_;
    bool is_scratch_ = false;            // see browse_openings
    EventLoop::Subscription next_step_;  // while it plays by itself
};

// Opens the viewer, or says why it cannot. May return null.
Viewer* open_viewer(Shell& shell, const GameKind& kind, Result<Record> record, Seat bottom = Seat::first);

}  // namespace qiguan::tui
