#compdef qiguan

local curcontext=$curcontext state line expl word game offered
local -a flags actions
local -A help values
# The build adds every flag and command below: see src/app/completions.h.

for word in ${(k)help}; do
    if [[ $word != -* ]]; then
        actions+=("$word:$help[$word]")
    elif (( $+values[$word] )); then
        flags+=("$word=[$help[$word]]:value:->$word")
    else
        flags+=("${word}[$help[$word]]")
    fi
done

local -a typed=($words)
_arguments -C $flags '1: :->command' '2: :->operand' && return

case $state in
    command) _describe command actions ;;
    operand) offered=$values[$line[1]] ;;
    --*) for game in '' $typed; do offered=${values[$game$state]-$offered}; done ;;
esac
[[ -z $offered ]] || _wanted values expl value compadd -- ${=offered%FILE}
[[ $offered != *FILE ]] || _files
