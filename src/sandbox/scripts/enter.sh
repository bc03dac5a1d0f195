# Sourced in front of every command that uses playwright-cli, so it starts no process, except to take a user's key
# and to record a conversation's first user.
# Usage: _agentxin_enter <stamp> <this install's entry in it> <files that must exist>...
_agentxin_enter() {
  IFS= read -r _agentxin_line <"$1" || return 1
  case $_agentxin_line in '{"formatVersion":1,'*"$2"*'}}') ;; *) return 1 ;; esac
  shift 2
  for _agentxin_line; do [ -s "$_agentxin_line" ] || return 1; done

  _agentxin_separate_users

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

  # Where no other command and no option has changed this bash, the client runs in it, which saves a process.
  # Other shells cannot even parse the function's name.
  case ${BASH_VERSION:+${SHELLOPTS-}}/$AGENTXIN_PW: in braceexpand:hashall:interactive-comments/*:alone:*)
    eval 'playwright-cli() { . "$AGENTXIN_PW_RUNTIME/client.bash"; }' ;;
  esac
}

# Browsers and output folders are named by the conversation's id. Its first user keeps that id, and
# every other user gets one of their own, so that nobody is signed in as somebody else.
_agentxin_separate_users() {
  _agentxin_user=${AGENTXIN_PW#*:*:*:}
  case $_agentxin_user in
    *:user-*) _agentxin_user=${_agentxin_user#*:user-} ;;
    # A run with no user joins the first, unless that would give it a remembered login.
    *) [ -n "$AGENTXIN_PW_REMEMBERS" ] || return 0; _agentxin_user=none ;;
  esac
  _agentxin_user=${_agentxin_user%%:*}

  _agentxin_file=$AGENTXIN_PW_STATE/first-users/${AGENTXIN_PW%%:*}
  if [ ! -s "$_agentxin_file" ]; then
    command -p mkdir -p "${_agentxin_file%/*}"
    # Calls that come together all append, and then agree on the first line.
    echo "$_agentxin_user" >>"$_agentxin_file"
  fi
  if ! IFS= read -r _agentxin_line <"$_agentxin_file" || [ "$_agentxin_line" != "$_agentxin_user" ]; then
    AGENTXIN_PW=${AGENTXIN_PW%%:*}_$_agentxin_user:${AGENTXIN_PW#*:}
  fi
}

# Appends this call's journal to its output, where the host takes it off again.
# An audited call gets the line even when it is empty, which saves the host from asking.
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
