# The `playwright-cli` command. Sends its arguments to a running daemon, and starts the Node
# launcher only if no daemon takes them. The protocol is in src/sandbox/session/wire.ts. Set-up adds
# the shebang line.
# Globals have a prefix: overwriting a variable that the caller exported would change it for the
# launcher's children.

# Sets `_agentxin_code` to the command's exit code, unless the launcher must take over.
ask_daemon() {
  local line body
  # After a crash another program may own the port, so check the greeting before sending the token.
  IFS= read -r -t 1 line <&3 2>/dev/null && [[ $line == "$greeting" ]] || return
  trap '' PIPE
  printf '%s\0' "$token" "${AGENTXIN_PW_OP:-run}" "$AGENTXIN_PW:$$" "$AGENTXIN_PW_SETTINGS" "$PWD" "${PLAYWRIGHT_CLI_SESSION-}" $# "$@" >&3 2>/dev/null
  trap - PIPE
  while :; do
    IFS= read -r -t "${AGENTXIN_PW_DEADLINE_SILENCE:-20}" line <&3 2>/dev/null || {
      (($? > 128)) && _agentxin_failure=BROWSER_WEDGED
      return
    }
    case $line in
      '') _agentxin_failure=BROWSER_LOST ;;
      '!'*) printf '%s\n' "${line:1}" >&2 ;;
      '>'*) printf '%s\n' "${line:1}" ;;
      bom) [[ -f /dev/stdout && ! -s /dev/stdout ]] && printf '\357\273\277' ;;
      short) body=short ;;
      =*)
        # For short output, bash 5's `read` is faster than starting `cat`.
        if [[ $body ]] && ((BASH_VERSINFO[0] >= 5)); then
          IFS= read -r -N 65536 body <&3
          printf %s "$body"
        else
          command -p cat <&3
        fi
        _agentxin_code=${line:1}
        return ;;
      *) _agentxin_failure=; return ;;
    esac
  done
}

try_daemon() {
  local name=${PLAYWRIGHT_CLI_SESSION:-default} previous= word endpoint port token greeting daemon
  # Read just the session name, to find the daemon. The daemon parses the command properly, and
  # declines it if it names another session.
  for word; do
    case $previous in -s | --session) name=$word ;; esac
    case $word in --) break ;; -s=* | --session=*) name=${word#*=} ;; esac
    previous=$word
  done

  endpoint=$AGENTXIN_PW_STATE/sessions/${AGENTXIN_PW%%:*}-$AGENTXIN_PW_SCOPE/$name/endpoint
  [[ $name && $name != *[!a-z0-9_-]* && -r $endpoint ]] || return
  # Skip a daemon with another id (other code or options): the launcher replaces it.
  { read -r port token greeting daemon <"$endpoint" && [[ $daemon == "$AGENTXIN_PW_DAEMON" ]] && ask_daemon "$@" 3<>"/dev/tcp/127.0.0.1/$port" 2>&4; } 4>&2 2>/dev/null
}

become_launcher() {
  export AGENTXIN_PW_DAEMON_FAILURE=$_agentxin_failure AGENTXIN_PW_CLIENT_PID=$$
  . "$AGENTXIN_PW_RUNTIME/launcher.sh"
}

_agentxin_failure= _agentxin_code=
try_daemon "$@"
if [[ $0 == "${BASH_SOURCE[0]}" ]]; then
  [[ $_agentxin_code ]] && exit "$_agentxin_code"
  become_launcher "$@"
else
  # Sourced into the caller's shell by enter.sh, so do not exit or exec here.
  [[ $_agentxin_code ]] && return "$_agentxin_code"
  (become_launcher "$@")
fi
