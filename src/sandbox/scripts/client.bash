# `playwright-cli`. It sends the command to a running daemon, and starts Node only when that cannot serve it.
# The protocol is in session/wire.ts. Set-up adds the line that names this sandbox's bash.
# Its globals have a prefix, since the caller may export any plain name to what the launcher starts.

# Sets `_agentxin_code` to the command's exit code, unless the launcher must take over.
ask_daemon() {
  local line body
  # After a crash another program may own the port, so the daemon speaks first.
  IFS= read -r -t 1 line <&3 2>/dev/null && [[ $line == "$greeting" ]] || return
  trap '' PIPE
  printf '%s\0' "$token" "${AGENTXIN_PW_OP:-run}" "$AGENTXIN_PW:$$" "$AGENTXIN_PW_SETTINGS" "$PWD" "${PLAYWRIGHT_CLI_SESSION-}" $# "$@" >&3 2>/dev/null
  trap - PIPE
  while :; do
    IFS= read -r -t "${AGENTXIN_PW_DEADLINE_SILENCE:-20}" line <&3 2>/dev/null || {
      (($? > 128)) && _agentxin_silence=BROWSER_WEDGED
      return
    }
    case $line in
      '') _agentxin_silence=BROWSER_LOST ;;
      '!'*) printf '%s\n' "${line:1}" >&2 ;;
      '>'*) printf '%s\n' "${line:1}" ;;
      bom) [[ -f /dev/stdout && ! -s /dev/stdout ]] && printf '\357\273\277' ;;
      short) body=short ;;
      =*)
        # For a short result, a recent bash's own reading beats starting `cat`.
        if [[ $body ]] && ((BASH_VERSINFO[0] >= 5)); then
          IFS= read -r -N 65536 body <&3
          printf %s "$body"
        else
          command -p cat <&3
        fi
        _agentxin_code=${line:1}
        return ;;
      *) _agentxin_silence=; return ;;
    esac
  done
}

try_daemon() {
  local name=${PLAYWRIGHT_CLI_SESSION:-default} previous= word endpoint port token greeting daemon
  # This only finds the daemon. The daemon parses the command, and declines it if the name is not its own.
  for word; do
    case $previous in -s | --session) name=$word ;; esac
    case $word in --) break ;; -s=* | --session=*) name=${word#*=} ;; esac
    previous=$word
  done

  endpoint=$AGENTXIN_PW_STATE/sessions/${AGENTXIN_PW%%:*}-$AGENTXIN_PW_SCOPE/$name/endpoint
  [[ $name && $name != *[!a-z0-9_-]* && -r $endpoint ]] || return
  # The launcher replaces a daemon of another release.
  { read -r port token greeting daemon <"$endpoint" && [[ $daemon == "$AGENTXIN_PW_DAEMON" ]] && ask_daemon "$@" 3<>"/dev/tcp/127.0.0.1/$port" 2>&4; } 4>&2 2>/dev/null
}

become_launcher() {
  export AGENTXIN_PW_SILENCE=$_agentxin_silence AGENTXIN_PW_CLIENT_PID=$$
  . "$AGENTXIN_PW_RUNTIME/launcher.sh"
}

_agentxin_silence= _agentxin_code=
try_daemon "$@"
if [[ $0 == "${BASH_SOURCE[0]}" ]]; then
  [[ $_agentxin_code ]] && exit "$_agentxin_code"
  become_launcher "$@"
else
  # enter.sh has sourced it into the caller's shell, which must go on.
  [[ $_agentxin_code ]] && return "$_agentxin_code"
  (become_launcher "$@")
fi
