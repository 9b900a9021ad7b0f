# Bash completion for gcov-mcdc. Commands and options come from the program's own --help.

_gcov_mcdc() {
  local program=$1 word=$2 previous=$3 choices=
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p')"
  elif [[ $previous == --criterion ]]; then
    choices="decision condition masking unique-cause mcc"
  elif [[ $previous == --color ]]; then
    choices="auto always never"
  elif [[ $previous == --framework ]]; then
    choices="c googletest"
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z][a-z-]*' | sort -u)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# Where there are no choices, file names are completed.
complete -o default -F _gcov_mcdc gcov-mcdc
