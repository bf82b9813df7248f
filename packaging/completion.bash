# shellcheck shell=bash
# Completion for difftest and its three programs. It knows only what their --help prints.

# Prints the words that fit, and fails where a file name is wanted.
_difftest_words() {
  local program=$1 word=$2 previous=$3 command=() help
  if [ "${program##*/}" = difftest ]; then
    if [ "$COMP_CWORD" = 1 ] || [ "${COMP_WORDS[1]}" = help ]; then
      "$program" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p'
      return
    fi
    command=("${COMP_WORDS[1]}")
  fi
  help=$("$program" "${command[@]}" --help 2>/dev/null)
  # Each option with the name of its value, one a line.
  local options value
  options=$(sed -n 's/^  \(-.*\)/\1/; T; s/  .*//; s/, /\n/g; p' <<<"$help")
  value=$(awk -v option="$previous" '$1 == option { print $2 }' <<<"$options")
  if [[ $value =~ FILE|OUT|DIR|FOLDER|PATH|PREFIX ]]; then
    return 1
  elif [ -n "$value" ]; then
    tr '|' '\n' <<<"$value" | grep -v '[A-Z]' || true
  elif [[ $word == -* ]]; then
    sed 's/ .*//; s/=[A-Z]*$/=/; s/N$//' <<<"$options"
  else
    sed -n 's/^LANGUAGE is one of://p' <<<"$help" | grep .
  fi
}

_difftest() {
  local word=$2 previous=$3 words
  # Bash splits --abi=n64 into three words.
  [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  COMPREPLY=()
  if words=$(_difftest_words "${1/#\~/$HOME}" "$word" "$previous"); then
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
  else
    compopt -o default 2>/dev/null
  fi
  return 0
}

complete -F _difftest difftest difftest-as difftest-mir difftest-tblgen
