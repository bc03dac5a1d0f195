# Sourced before every command that uses playwright-cli: checks the install and sets PATH. For speed
# it starts no process, except to read a user's login key or record a conversation's first user.
# Usage: _agentxin_enter <stamp file> <this install's entry in it> <required files>...
_agentxin_enter() {
  IFS= read -r _agentxin_line <"$1" || return 1
  case $_agentxin_line in '{"formatVersion":1,'*"$2"*'}}') ;; *) return 1 ;; esac
  shift 2
  for _agentxin_line; do [ -s "$_agentxin_line" ] || return 1; done

  _agentxin_separate_users

  # The host passes the user's login key through a named pipe.
  _agentxin_call=${AGENTXIN_PW#*:*:}
  _agentxin_file=$AGENTXIN_PW_STATE/journal/${_agentxin_call%%:*}.key
  if [ -p "$_agentxin_file" ]; then
    AGENTXIN_PW_LOGIN=$(command -p timeout 5 head -n 1 "$_agentxin_file")
    command -p rm -f "$_agentxin_file"
    export AGENTXIN_PW_LOGIN
  fi

  # An earlier prefix may have set BASH_ENV already, and our file must not source itself.
  case ${BASH_ENV-} in
    */playwright-cli/runtime/*/bash-env.sh) ;;
    *) AGENTXIN_PW_BASH_ENV=${BASH_ENV-} ;;
  esac
  BASH_ENV=$AGENTXIN_PW_RUNTIME/bash-env.sh
  PATH=$AGENTXIN_PW_RUNTIME/bin:$PATH
  export AGENTXIN_PW AGENTXIN_PW_BASH_ENV BASH_ENV PATH

  # If the command is one plain invocation and bash has its default options, run the client in this
  # shell to save a process. `eval`, because other shells cannot parse the function's name.
  case ${BASH_VERSION:+${SHELLOPTS-}}/$AGENTXIN_PW: in braceexpand:hashall:interactive-comments/*:alone:*)
    eval 'playwright-cli() { . "$AGENTXIN_PW_RUNTIME/client.bash"; }' ;;
  esac
}

# Browsers and output folders are named after the conversation's id. The first user keeps that id,
# and every other user gets a suffix, so that nobody inherits someone else's login.
_agentxin_separate_users() {
  _agentxin_user=${AGENTXIN_PW#*:*:*:}
  case $_agentxin_user in
    *:user-*) _agentxin_user=${_agentxin_user#*:user-} ;;
    # A run with no user shares the first user's id, unless logins are remembered.
    *) [ -n "$AGENTXIN_PW_REMEMBERS" ] || return 0; _agentxin_user=none ;;
  esac
  _agentxin_user=${_agentxin_user%%:*}

  _agentxin_file=$AGENTXIN_PW_STATE/first-users/${AGENTXIN_PW%%:*}
  if [ ! -s "$_agentxin_file" ]; then
    command -p mkdir -p "${_agentxin_file%/*}"
    # Concurrent calls may all append; the first line wins.
    echo "$_agentxin_user" >>"$_agentxin_file"
  fi
  if ! IFS= read -r _agentxin_line <"$_agentxin_file" || [ "$_agentxin_line" != "$_agentxin_user" ]; then
    AGENTXIN_PW=${AGENTXIN_PW%%:*}_$_agentxin_user:${AGENTXIN_PW#*:}
  fi
}

# Appends this call's journal to its output, from which the host strips it.
# An audited call prints the line even with no entries, which saves the host a round trip.
_agentxin_journal() {
  _agentxin_call=${AGENTXIN_PW#*:*:}
  _agentxin_call=${_agentxin_call%%:*}
  _agentxin_file=$AGENTXIN_PW_STATE/journal/$_agentxin_call
  case $AGENTXIN_PW in *:audit) ;; *) [ -f "$_agentxin_file" ] || return 0 ;; esac
  printf '\n::playwright-cli-audit::%s ' "$_agentxin_call"
  if [ -f "$_agentxin_file" ]; then
    while IFS= read -r _agentxin_line; do printf '%s\t' "$_agentxin_line"; done <"$_agentxin_file"
    command -p rm -f "$_agentxin_file"
  fi
  printf '\n'
} 2>/dev/null
