#compdef qiguan

local curcontext=$curcontext state line expl
local -a games=(xiangqi go othello junqi)
local -a odds=(none horse cannon two-horses chariot nine black-horse black-two-horses black-chariot)
(( ${words[(I)go]} )) && odds=({0..9})

local -a actions=(
    'xiangqi:play Xiangqi'
    'go:play Go'
    'othello:play Othello'
    'junqi:play Junqi'
    'open:resume a save, or replay a record'
    'host:wait for a guest, and play over a link'
    'join:find a host and join its game'
    'info:print facts about a save, a record or a position'
    'convert:write a record in another format'
    'review:list the worst moves of each side'
    'solve:solve Othello positions exactly'
    'perft:count move sequences'
    'engine:run the engine on standard input and output'
)

_arguments -C \
    '--opponent=[who plays against you]:opponent:(computer human)' \
    '--side=[your side]:side:(first second random)' \
    '--watch[computer against computer]' \
    '--level=[the strength of the computer]:level:(1 2 3 4 5 6 7 8 9 10)' \
    '--engine=[a named engine]:engine: ' \
    '--movetime=[full strength for this long a move]:milliseconds: ' \
    '--threads=[how many threads it thinks on]:threads: ' \
    '--seed=[repeat the same game]:seed: ' \
    '--position=[start from this position]:position: ' \
    '--moves=[start after these moves]:moves: ' \
    '--clock=[time for each player, and the increment]:minutes+seconds: ' \
    '--save=[where the autosave goes]:file:_files' \
    "--handicap=[stones in Go, odds in Xiangqi]:handicap:($odds)" \
    '--size=[the size of the Go board]:size:(9 13 19)' \
    '--rules=[how Go is counted]:rules:(chinese japanese)' \
    '--komi=[the points for White in Go]:komi:(auto 0.5 6.5 7.5)' \
    '--net=[weights for the Go network]:file:_files' \
    '--bandit=[the search formula of the uct engine]:formula:(ucb1-tuned ucb1)' \
    '--mode=[the kind of Junqi]:mode:(open dark flip)' \
    '--layout=[your Junqi layout]:layout:{_alternative "words:word:(random)" "files:file:_files"}' \
    '--mine-rule=[what becomes of a mine that wins]:rule:(stays goes)' \
    '--colour-rule=[what decides the colours in flip mode]:rule:(first twice)' \
    '--flag-taker=[who may take a flag in flip mode]:taker:(engineer any weakest)' \
    '--quiet-limit=[how many quiet plies end Junqi]:plies: ' \
    '--quiet-rule=[the result at that limit]:rule:(draw loses)' \
    '--bluetooth[play over Bluetooth]' \
    '--adapter=[this Bluetooth adapter]:hciN: ' \
    '--address=[the Bluetooth address of the host]:address: ' \
    '--tcp=[play over TCP]:port: ' \
    '--socket=[play over a Unix socket]:path:_files' \
    '--code=[lets a guest in without a question]:word: ' \
    '--name=[your name]:name: ' \
    "--game=[the game, for info without a file]:game:($games)" \
    '--index=[which game of a collection]:number: ' \
    '--encoding=[the charset of a record]:charset: ' \
    '--to=[the format to write]:format:(pgn sgf transcript ggf ubb junqi jql save)' \
    '--output=[write to this file]:file:_files' \
    '--plain[a line at a time, without the full screen]' \
    '--ascii[letters for all pieces]' \
    '--no-color[no colour]' \
    '--lang=[English or Chinese]:language:(en zh)' \
    '(- *)--help[list the commands and options]' \
    '(- *)--version[print the version]' \
    '1: :->command' \
    '2: :->operand' && return

case $state:$line[1] in
    command:*) _describe command actions ;;
    operand:(host|perft|engine)) _wanted games expl game compadd -a games ;;
    operand:(open|info|convert|review|solve)) _files ;;
esac
