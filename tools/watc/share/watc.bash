# shellcheck shell=bash
# Completion of watc for bash.

_watc_flags() {
  local name
  echo --help
  case $1 in
    explain) echo --markdown && return ;;
    lsp) echo --stdio && return ;;
  esac
  echo --jobs --verbose --diagnostics --color --editor --max-errors
  case $1 in
    fix) echo --dry-run && return ;;
    fmt) echo --check && return ;;
  esac
  echo --allow --deny --features --enable-all
  for name in mutable-globals saturating-float-to-int sign-extension multi-value bulk-memory \
    reference-types simd tail-call extended-const function-references gc multi-memory memory64 \
    exceptions relaxed-simd threads legacy-exceptions wide-arithmetic custom-page-sizes; do
    echo "--enable-$name --disable-$name"
  done
  [[ $1 == check ]] || echo --version --output --debug-names -g --source-map --source-map-url \
    --relocatable --no-canonicalize-leb128s --no-check --dump-module --emit
}

_watc() {
  local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} words=
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]}
  # Bash makes three words of --flag=value.
  [[ $word == = ]] && word=
  [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}

  case $flag in
    --diagnostics) words="pretty short json sarif github" ;;
    --color) words="auto always never" ;;
    --editor) words="auto none vim emacs" ;;
    --features) words="wasm1 wasm2 wasm3 all" ;;
    --emit) words="tokens tokens-json ir ir-json" ;;
    -A | --allow | -D | --deny) words="warnings $("$program" explain | sed -n 's/ *warning$//p')" ;;
    *)
      if [[ $word == -* ]]; then
        words=$(_watc_flags "$command")
      elif ((COMP_CWORD == 1)); then
        words="check fix fmt explain lsp"
      elif [[ $command == explain ]]; then
        words=$("$program" explain | cut -d ' ' -f 1)
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  if ((COMP_CWORD == 1)); then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}

complete -o default -F _watc watc
