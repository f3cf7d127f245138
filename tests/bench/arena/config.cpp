#include "tests/bench/arena/config.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/base/text.h"
#include "tests/bench/arena/failure.h"

namespace qiguan::arena {
namespace {

constexpr std::array<std::string_view, 6> limit_names{"level", "movetime", "clock",
                                                      "nodes", "depth",    "threads"};
constexpr std::array<std::string_view, 5> protocols{"gtp", "ucci", "uci", "nboard", "junqi"};
// These may change when a run is resumed.
constexpr std::array<std::string_view, 3> flags_outside_signature{"games", "sprt", "results"};

template <class Names>
bool is_among(const Names& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

template <class Number>
Result<void> read_count(std::string_view name, std::string_view value, Number& into,
                        std::uint64_t most = 1'000'000'000) {
    const auto number = parse_unsigned(value);
    if (!number || *number > most)
        return failure_of("{} needs a number up to {}, not \"{}\".", name, most, value);
    into = static_cast<Number>(*number);
    return {};
}

Result<void> read_clock(std::string_view value, SearchLimits& limits) {
    const auto parts = split(value, '+');
    const auto start = parse_decimal(parts.front());
    const auto increment = parts.size() == 1 ? 0 : parse_decimal(parts[1]);
    if (parts.size() > 2 || !start || !increment || *start <= 0 || *increment < 0)
        return failure_of("A clock is SECONDS+SECONDS, like 10+0.1, not \"{}\".", value);
    limits.clock = Milliseconds{std::llround(*start * 1000)};
    limits.increment = Milliseconds{std::llround(*increment * 1000)};
    return {};
}

Result<void> read_limit(std::string_view name, std::string_view value, SearchLimits& limits) {
    if (name == "clock") return read_clock(value, limits);
    if (parse_unsigned(value) == 0U) return failure_of("{} must be at least 1.", name);
    if (name == "level") return read_count(name, value, limits.level.emplace(), highest_level);
    if (name == "movetime") return read_count(name, value, limits.move_time.emplace());
    if (name == "nodes") return read_count(name, value, limits.nodes.emplace(), UINT64_MAX);
    if (name == "depth") return read_count(name, value, limits.depth.emplace());
    return read_count(name, value, limits.threads, 256);
}

bool has_limit(const SearchLimits& limits) {
    return limits.level || limits.move_time || limits.clock || limits.nodes || limits.depth;
}

Result<EngineConfig> read_engine_config(std::string_view text, const SearchLimits& shared) {
    EngineConfig engine_config{.text = std::string(text),
                               .name = std::string(text.substr(0, text.find_first_of(",:")))};
    if (is_among(protocols, engine_config.name)) {
        const auto colon = text.find(':');
        if (colon != std::string_view::npos) engine_config.command = trim(text.substr(colon + 1));
        if (engine_config.command.empty())
            return failure_of("\"{}\" needs a colon and a command line.", text);
        text = text.substr(0, colon);
    }
    engine_config.limits.threads = shared.threads;
    const auto settings = split(text, ',');
    for (std::size_t index = 1; index < settings.size(); ++index) {
        const auto equals = settings[index].find('=');
        if (equals == std::string_view::npos)
            return failure_of("\"{}\" should be NAME=VALUE.", settings[index]);
        const std::string name(settings[index].substr(0, equals));
        const std::string value(settings[index].substr(equals + 1));
        if (name == "send")
            engine_config.init_commands.push_back(value);
        else if (!is_among(limit_names, name))
            engine_config.options[name] = value;
        else if (const auto read = read_limit(name, value, engine_config.limits); !read)
            return read.failure();
    }
    engine_config.own_limits = has_limit(engine_config.limits);
    if (!engine_config.own_limits)
        engine_config.limits = {shared.level,
                                shared.move_time,
                                shared.clock,
                                shared.increment,
                                shared.nodes,
                                shared.depth,
                                engine_config.limits.threads};
    if (!has_limit(engine_config.limits)) engine_config.limits.move_time = Milliseconds{100};
    engine_config.limits.cpu_time = shared.cpu_time;
    return engine_config;
}

Result<void> read_sprt_bounds(std::string_view value, ArenaConfig& config) {
    const auto parts = split(value, ',');
    const auto worse = parse_decimal(parts.front());
    const auto better = parse_decimal(parts.back());
    if (parts.size() != 2 || !worse || !better || *worse >= *better)
        return failure_of("--sprt needs two rising Elo leads, like 0,20, not \"{}\".", value);
    config.sprt = {*worse, *better};
    return {};
}

Result<void> read_staircase(std::string_view value, ArenaConfig& config) {
    config.staircase = parse_int(value);
    if (!config.staircase || *config.staircase < -most_stones || *config.staircase > most_stones)
        return failure_of("--staircase needs from {} to {} stones, not \"{}\".", -most_stones, most_stones,
                          value);
    return {};
}

Result<void> read_flag(std::string_view name, std::string_view value, ArenaConfig& config,
                       SearchLimits& shared) {
    if (is_among(limit_names, name)) return read_limit(name, value, shared);
    if (name == "games") return read_count(name, value, config.games);
    if (name == "seed") return read_count(name, value, config.seed, UINT64_MAX);
    if (name == "random-plies") return read_count(name, value, config.random_plies);
    if (name == "max-plies") return read_count(name, value, config.max_plies);
    if (name == "sprt") return read_sprt_bounds(value, config);
    if (name == "staircase") return read_staircase(value, config);
    if (name == "openings")
        config.openings_path = value;
    else if (name == "results")
        config.results_path = value;
    else if (name == "position")
        config.setup.position = value;
    else if (name == "draw-on")
        config.drawn_reasons.emplace_back(value);
    else
        config.setup.options[std::string(name)] = value;
    return {};
}

}  // namespace

std::string_view usage() {
    return R"(Usage: arena GAME ENGINE ENGINE [OPTION...]

An ENGINE is built in, or a protocol and a command line. Settings follow its name after commas.
  classic,depth=4    random    'gtp,passes=no:/usr/games/gtp-rhino -l 3'    ucci:COMMAND
  Protocols: gtp, ucci, uci, nboard, junqi. Settings: any limit below, an option of the engine's,
  send=LINE, passes=no (gtp in Othello).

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
  --staircase N       Go: the first engine gives N stones, then one more after a win, one fewer after a loss
  --results FILE      append each game, and resume from those already there
  --wall              time built-in engines by the wall clock, not by their CPU time
  --quiet             print only the summary
  --size, --mode ...  the game's own options
)";
}

Result<ArenaConfig> read_arena_config(const Catalog& catalog,
                                      const std::vector<std::string_view>& arguments) {
    ArenaConfig config;
    SearchLimits shared{.cpu_time = true};
    std::vector<std::string_view> operands;
    std::vector<std::string> signature_flags;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string_view word = arguments[index];
        if (!word.starts_with("--")) {
            operands.push_back(word);
        } else if (word == "--quiet") {
            config.quiet = true;
        } else if (word == "--wall") {
            shared.cpu_time = false;
            signature_flags.emplace_back(word);
        } else {
            if (++index == arguments.size()) return failure_of("{} needs a value.", word);
            if (const auto read = read_flag(word.substr(2), arguments[index], config, shared); !read)
                return read.failure();
            if (!is_among(flags_outside_signature, word.substr(2)))
                signature_flags.push_back(fmt::format("{} {}", word, arguments[index]));
        }
    }
    if (operands.size() != 3) return failure_of("Name a game and two engines.");

    const auto kind = find_game(catalog, operands[0]);
    if (!kind) return kind.failure();
    config.kind = *kind;
    if (const auto game = new_game(*config.kind, config.setup); !game) return game.failure();
    for (std::size_t index = 0; index < config.engines.size(); ++index) {
        auto engine_config = read_engine_config(operands[index + 1], shared);
        if (!engine_config) return engine_config.failure();
        config.engines[index] = *std::move(engine_config);
    }
    if (config.staircase && (config.sprt || !config.openings_path.empty() || !config.setup.position.empty()))
        return failure_of("--staircase goes with none of --sprt, --openings and --position.");
    config.games += config.games % 2;
    std::ranges::sort(signature_flags);
    config.signature = trim(printable(fmt::format("{} '{}' '{}' {}", config.kind->id, operands[1],
                                                  operands[2], join(signature_flags, " "))));
    return config;
}

}  // namespace qiguan::arena
