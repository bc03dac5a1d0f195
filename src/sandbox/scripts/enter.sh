# Sourced in front of every command that uses playwright-cli, so it starts no process.
# Usage: _agentxin_enter <stamp> <this install's entry in it> <files that must exist>...
_agentxin_enter() {
  IFS= read -r _agentxin_line <"$1" || return 1
  case $_agentxin_line in '{"formatVersion":1,'*"$2"*'}}') ;; *) return 1 ;; esac
  shift 2
  for _agentxin_line; do [ -s "$_agentxin_line" ] || return 1; done

  AGENTXIN_PW_BASH_ENV=${BASH_ENV-}
  BASH_ENV=$AGENTXIN_PW_RUNTIME/bash-env.sh
  PATH=$AGENTXIN_PW_RUNTIME/bin:$PATH
  export AGENTXIN_PW AGENTXIN_PW_BASH_ENV BASH_ENV PATH
  case $AGENTXIN_PW in *:audit) trap _agentxin_journal EXIT ;; esac
}

# Appends this call's journal to its output, where the host takes it off again.
_agentxin_journal() {
  _agentxin_call=${AGENTXIN_PW#*:*:}
  _agentxin_call=${_agentxin_call%%:*}
  printf '\n::playwright-cli-audit::%s ' "$_agentxin_call"
  if [ -f "$AGENTXIN_PW_ROOT/journal/$_agentxin_call" ]; then
    while IFS= read -r _agentxin_line; do printf '%s\t' "$_agentxin_line"; done <"$AGENTXIN_PW_ROOT/journal/$_agentxin_call"
    command -p rm -f "$AGENTXIN_PW_ROOT/journal/$_agentxin_call"
  fi
  printf '\n'
} 2>/dev/null
