#include "tests/bench/arena/plan.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "tests/bench/arena/trouble.h"

namespace qiguan::arena {
namespace {

constexpr std::array<std::string_view, 6> limit_names{"level", "movetime", "clock",
                                                      "nodes", "depth",    "threads"};
constexpr std::array<std::string_view, 4> protocols{"gtp", "ucci", "uci", "junqi"};
// These may change when a run is resumed.
constexpr std::array<std::string_view, 3> unsigned_flags{"games", "sprt", "results"};

template <class Names>
bool is_among(const Names& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

template <class Number>
Result<void> read_count(std::string_view name, std::string_view value, Number& into,
                        std::uint64_t most = 1'000'000'000) {
    const auto number = parse_unsigned(value);
    if (!number || *number > most)
        return trouble("{} needs a number up to {}, not \"{}\".", name, most, value);
    into = static_cast<Number>(*number);
    return {};
}

Result<void> read_clock(std::string_view value, SearchLimits& limits) {
    const auto parts = split(value, '+');
    const auto start = parse_decimal(parts.front());
    const auto increment = parts.size() == 1 ? 0 : parse_decimal(parts[1]);
    if (parts.size() > 2 || !start || !increment || *start <= 0 || *increment < 0)
        return trouble("A clock is SECONDS+SECONDS, like 10+0.1, not \"{}\".", value);
    limits.clock = Milliseconds{std::llround(*start * 1000)};
    limits.increment = Milliseconds{std::llround(*increment * 1000)};
    return {};
}

Result<void> read_limit(std::string_view name, std::string_view value, SearchLimits& limits) {
    if (name == "clock") return read_clock(value, limits);
    if (parse_unsigned(value) == 0U) return trouble("{} must be at least 1.", name);
    if (name == "level") return read_count(name, value, limits.level.emplace(), highest_level);
    if (name == "movetime") return read_count(name, value, limits.move_time.emplace());
    if (name == "nodes") return read_count(name, value, limits.nodes.emplace(), UINT64_MAX);
    if (name == "depth") return read_count(name, value, limits.depth.emplace());
    return read_count(name, value, limits.threads, 256);
}

bool has_limit(const SearchLimits& limits) {
    return limits.level || limits.move_time || limits.clock || limits.nodes || limits.depth;
}

Result<Entrant> read_entrant(std::string_view text, const SearchLimits& shared) {
    Entrant entrant{.text = std::string(text), .name = std::string(text.substr(0, text.find_first_of(",:")))};
    if (is_among(protocols, entrant.name)) {
        const auto colon = text.find(':');
        if (colon != std::string_view::npos) entrant.command = trim(text.substr(colon + 1));
        if (entrant.command.empty()) return trouble("\"{}\" needs a colon and a command line.", text);
        text = text.substr(0, colon);
    }
    entrant.limits.threads = shared.threads;
    const auto settings = split(text, ',');
    for (std::size_t index = 1; index < settings.size(); ++index) {
        const auto equals = settings[index].find('=');
        if (equals == std::string_view::npos) return trouble("\"{}\" should be NAME=VALUE.", settings[index]);
        const std::string name(settings[index].substr(0, equals));
        const std::string value(settings[index].substr(equals + 1));
        if (name == "send")
            entrant.greeting.push_back(value);
        else if (!is_among(limit_names, name))
            entrant.options[name] = value;
        else if (const auto read = read_limit(name, value, entrant.limits); !read)
            return read.failure();
    }
    entrant.own_limits = has_limit(entrant.limits);
    if (!entrant.own_limits)
        entrant.limits = {shared.level, shared.move_time, shared.clock,          shared.increment,
                          shared.nodes, shared.depth,     entrant.limits.threads};
    if (!has_limit(entrant.limits)) entrant.limits.move_time = Milliseconds{100};
    entrant.limits.cpu_time = shared.cpu_time;
    return entrant;
}

Result<void> read_hypotheses(std::string_view value, Plan& plan) {
    const auto parts = split(value, ',');
    const auto worse = parse_decimal(parts.front());
    const auto better = parse_decimal(parts.back());
    if (parts.size() != 2 || !worse || !better || *worse >= *better)
        return trouble("--sprt needs two rising Elo leads, like 0,20, not \"{}\".", value);
    plan.sprt = {*worse, *better};
    return {};
}

Result<void> read_flag(std::string_view name, std::string_view value, Plan& plan, SearchLimits& shared) {
    if (is_among(limit_names, name)) return read_limit(name, value, shared);
    if (name == "games") return read_count(name, value, plan.games);
    if (name == "seed") return read_count(name, value, plan.seed, UINT64_MAX);
    if (name == "random-plies") return read_count(name, value, plan.random_plies);
    if (name == "max-plies") return read_count(name, value, plan.most_plies);
    if (name == "sprt") return read_hypotheses(value, plan);
    if (name == "openings")
        plan.openings_path = value;
    else if (name == "results")
        plan.results_path = value;
    else if (name == "position")
        plan.setup.position = value;
    else if (name == "draw-on")
        plan.drawn_reasons.emplace_back(value);
    else
        plan.setup.options[std::string(name)] = value;
    return {};
}

}  // namespace

std::string_view usage() {
    return R"(Usage: arena GAME ENGINE ENGINE [OPTION...]

An ENGINE is built in, or a protocol and a command line. Settings follow its name after commas.
  classic,depth=4    random    'gtp,passes=no:/usr/games/gtp-rhino -l 3'    ucci:COMMAND
  Protocols: gtp, ucci, uci, junqi. Settings: any limit below, an engine option, send=LINE,
  passes=no (gtp), strict=yes (ucci).

Limits, for an engine that has none of its own (100 ms a move if there is none at all):
  --movetime MS    --clock SECONDS+SECONDS    --level N    --nodes N    --depth N    --threads N

  --games N           how many, in colour-swapped pairs (100)
  --openings FILE     a line of moves, or a position, for each pair
  --random-plies N    random moves after the opening, the same in both games of a pair
  --position TEXT     where every game starts
  --seed N            decides openings, deals and the engines' seeds (1)
  --max-plies N       a longer game is drawn (2000)
  --draw-on WORD      an ending with this word in its reason is drawn
  --sprt ELO,ELO      stop once the first engine's lead is known to be nearer one than the other
  --results FILE      append each game, and resume from those already there
  --wall              time built-in engines by the wall clock, not by their CPU time
  --quiet             print only the summary
  --size, --mode ...  the game's own options
)";
}

Result<Plan> read_plan(const Catalog& catalog, const std::vector<std::string_view>& arguments) {
    Plan plan;
    SearchLimits shared{.cpu_time = true};
    std::vector<std::string_view> operands;
    std::vector<std::string> signed_flags;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string_view word = arguments[index];
        if (!word.starts_with("--")) {
            operands.push_back(word);
        } else if (word == "--quiet") {
            plan.quiet = true;
        } else if (word == "--wall") {
            shared.cpu_time = false;
            signed_flags.emplace_back(word);
        } else {
            if (++index == arguments.size()) return trouble("{} needs a value.", word);
            if (const auto read = read_flag(word.substr(2), arguments[index], plan, shared); !read)
                return read.failure();
            if (!is_among(unsigned_flags, word.substr(2)))
                signed_flags.push_back(fmt::format("{} {}", word, arguments[index]));
        }
    }
    if (operands.size() != 3) return trouble("Name a game and two engines.");

    const auto kind = find_game(catalog, operands[0]);
    if (!kind) return kind.failure();
    plan.kind = *kind;
    if (const auto game = new_game(*plan.kind, plan.setup); !game) return game.failure();
    for (std::size_t index = 0; index < plan.entrants.size(); ++index) {
        auto entrant = read_entrant(operands[index + 1], shared);
        if (!entrant) return entrant.failure();
        plan.entrants[index] = *std::move(entrant);
    }
    plan.games += plan.games % 2;
    std::ranges::sort(signed_flags);
    plan.signature = trim(printable(
        fmt::format("{} '{}' '{}' {}", plan.kind->id, operands[1], operands[2], join(signed_flags, " "))));
    return plan;
}

}  // namespace qiguan::arena
