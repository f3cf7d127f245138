# bash completion for qiguan
# shellcheck shell=bash

_qiguan() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' each
    local games='xiangqi go othello junqi'
    local commands="$games open host join info convert review solve perft engine"
    local switches='--watch --bluetooth --plain --ascii --no-color --help --version'
    local -A values=(
        [--opponent]='computer human'
        [--side]='first second random'
        [--level]='1 2 3 4 5 6 7 8 9 10'
        [--engine]='' [--movetime]='' [--threads]='' [--seed]=''
        [--position]='' [--moves]='' [--clock]='' [--save]=FILE
        [--handicap]='none horse cannon two-horses chariot nine black-horse black-two-horses black-chariot'
        [--size]='9 13 19'
        [--rules]='chinese japanese'
        [--komi]='auto 0.5 6.5 7.5'
        [--net]=FILE
        [--bandit]='ucb1-tuned ucb1'
        [--mode]='open dark flip'
        [--layout]='random FILE'
        [--mine-rule]='stays goes'
        [--colour-rule]='first twice'
        [--flag-taker]='engineer any weakest'
        [--quiet-limit]=''
        [--quiet-rule]='draw loses'
        [--adapter]='' [--address]='' [--tcp]='' [--socket]=FILE [--code]='' [--name]=''
        [--game]=$games
        [--index]='' [--encoding]=''
        [--to]='pgn sgf transcript ggf ubb junqi jql save'
        [--output]=FILE
        [--lang]='en zh'
    )

    # bash cuts --side=first into three words.
    if [[ $word == = ]]; then
        word=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local operands=0 is_value=''
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $each == = || $each == -* ]]; then
            [[ " $switches " == *" $each "* ]] || is_value=yes
        elif [[ $is_value ]]; then
            is_value=''
        elif [[ $command ]]; then
            operands=$((operands + 1))
        else
            command=$each
        fi
    done
    [[ $command != go ]] || values[--handicap]='0 1 2 3 4 5 6 7 8 9'

    local offered=''
    if [[ $previous == --* && ${values[$previous]+known} ]]; then
        offered=${values[$previous]}
    elif [[ $word == -* ]]; then
        offered="$switches ${!values[*]}"
    elif ((operands == 0)); then
        case $command in
            '') offered=$commands ;;
            host | perft | engine) offered=$games ;;
            open | info | convert | review | solve) offered=FILE ;;
        esac
    fi

    mapfile -t COMPREPLY < <(compgen -W "${offered%FILE}" -- "$word")
    [[ $offered != *FILE ]] || compopt -o default
}

complete -F _qiguan qiguan
