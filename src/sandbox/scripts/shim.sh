#!/bin/sh
# Installed as npx, npm, pnpm and the like: `npx playwright-cli` and its variants run our client,
# and anything else runs the real program.
# Also installed as sh, dash and zsh, whose login mode resets PATH and ignores BASH_ENV.
name=${0##*/}
bin=$AGENTXIN_PW_RUNTIME/bin

run_cli() {
  case $name in npx | pnpx | bunx) needs= ;; npm) needs=subcommand ;; *) needs=nothing ;; esac
  while [ $# -gt 0 ]; do
    case $1 in
      playwright-cli | playwright-cli@* | @playwright/cli | @playwright/cli@*)
        [ "$needs" = subcommand ] && return
        shift
        [ "$name" = npm ] && without_separator "$@"
        [ "${1-}" = -- ] && shift
        exec "$bin/playwright-cli" "$@" ;;
      exec | x | dlx) [ -n "$needs" ] || return; needs= ;;
      -p | --package | --registry | --prefix | --cache) [ $# -gt 1 ] && shift ;;
      -c | --call) return ;;
      -*) ;;
      *) return ;;
    esac
    shift
  done
}

# npm consumes the first `--`, wherever it appears.
without_separator() {
  dropped=
  for word; do
    shift
    if [ "$word" = -- ] && [ -z "$dropped" ]; then dropped=1; else set -- "$@" "$word"; fi
  done
  exec "$bin/playwright-cli" "$@"
}

case $name in
  sh | dash | zsh)
    restore='PATH=$AGENTXIN_PW_RUNTIME/bin:$PATH; '
    case "${1-} ${2-}" in
      '-l -c' | '--login -c') script=$restore${3-}; shift 2; [ $# -gt 0 ] && shift; set -- -lc "$script" "$@" ;;
      -*l*c\ * | -*c*l\ *) case $1 in *[!a-z-]* | --*) ;; *) flags=$1 script=$restore${2-}; shift; [ $# -gt 0 ] && shift; set -- "$flags" "$script" "$@" ;; esac ;;
    esac ;;
  *) run_cli "$@" ;;
esac

set -f
IFS=:
for directory in $PATH; do
  case $directory in */playwright-cli/runtime/*/bin) continue ;; esac
  [ -f "$directory/$name" ] && [ -x "$directory/$name" ] && exec "$directory/$name" "$@"
done
echo "$name: command not found" >&2
exit 127
