# bash completion for qiguan
# shellcheck shell=bash

_qiguan() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' each
    local -A help values
    # The build adds every flag and command below: see src/app/completions.h.

    # bash cuts --side=first into three words.
    if [[ $word == = ]]; then
        word=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local operands=0 is_value='' game=''
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ ! ${values[$each$previous]+known} ]] || game=$each
        if [[ $each == = || $each == -* ]]; then
            [[ $each != = && ! ${values[$each]+known} ]] || is_value=yes
        elif [[ $is_value ]]; then
            is_value=''
        elif [[ $command ]]; then
            operands=$((operands + 1))
        else
            command=$each
        fi
    done

    local offered=''
    if [[ $previous == --* && ${values[$previous]+known} ]]; then
        offered=${values[$game$previous]}
    elif [[ $word == -* ]]; then
        offered=${!help[*]}
    elif [[ ! $command ]]; then
        for each in "${!help[@]}"; do [[ $each == -* ]] || offered+=" $each"; done
    elif ((operands == 0)); then
        offered=${values[$command]-}
    elif [[ $command == library ]]; then
        offered=FILE
    fi

    mapfile -t COMPREPLY < <(compgen -W "${offered%FILE}" -- "$word")
    [[ $offered != *FILE ]] || compopt -o default
}

complete -F _qiguan qiguan
