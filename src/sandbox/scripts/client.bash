# `playwright-cli`. It sends the command to a running daemon, and starts Node only when that cannot serve it.
# The protocol is in session/wire.ts. Set-up adds the line that names this sandbox's bash.
# enter.sh may source this in a subshell.

# This only finds the daemon. The daemon parses the command, and declines it if the name is not its own.
name=${PLAYWRIGHT_CLI_SESSION:-default}
previous=
for word; do
  case $previous in -s | --session) name=$word ;; esac
  case $word in --) break ;; -s=* | --session=*) name=${word#*=} ;; esac
  previous=$word
done

# Exits with the command's code. It returns only when the launcher must take over.
ask_daemon() {
  local line body
  # After a crash another program may own the port, so the daemon speaks first.
  IFS= read -r -t 1 line <&3 2>/dev/null && [[ $line == "$greeting" ]] || return
  trap '' PIPE
  printf '%s\0' "$token" "${AGENTXIN_PW_OP:-run}" "$AGENTXIN_PW:${BASHPID:-$$}" "$AGENTXIN_PW_SETTINGS" "$PWD" "${PLAYWRIGHT_CLI_SESSION-}" $# "$@" >&3 2>/dev/null
  trap - PIPE
  while :; do
    IFS= read -r -t "${AGENTXIN_PW_DEADLINE_SILENCE:-20}" line <&3 2>/dev/null || {
      (($? > 128)) && silence=BROWSER_WEDGED
      return
    }
    case $line in
      '') silence=BROWSER_LOST ;;
      '!'*) printf '%s\n' "${line:1}" >&2 ;;
      short) body=short ;;
      =*)
        # Bash reads a byte at a time, which for a short result still beats starting `cat`.
        if [[ $body ]]; then IFS= read -r -d '' body <&3; printf %s "$body"; else command -p cat <&3; fi
        exit "${line:1}" ;;
      *) silence=; return ;;
    esac
  done
}

silence=
endpoint=$AGENTXIN_PW_STATE/sessions/${AGENTXIN_PW%%:*}-$AGENTXIN_PW_SCOPE/$name/endpoint
if [[ $name && $name != *[!a-z0-9_-]* && -r $endpoint ]]; then
  # The launcher replaces a daemon of another release.
  { read -r port token greeting daemon <"$endpoint" && [[ $daemon == "$AGENTXIN_PW_DAEMON" ]] && ask_daemon "$@" 3<>"/dev/tcp/127.0.0.1/$port" 2>&4; } 4>&2 2>/dev/null
fi
export AGENTXIN_PW_SILENCE=$silence
. "$AGENTXIN_PW_RUNTIME/launcher.sh"
