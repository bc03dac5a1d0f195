# BASH_ENV: every bash that the agent's command starts reads this after its profile.
# A login shell's profile resets PATH, so put our bin folder back.
if [ -n "${AGENTXIN_PW_BASH_ENV-}" ] && [ -r "$AGENTXIN_PW_BASH_ENV" ]; then . "$AGENTXIN_PW_BASH_ENV"; fi
case :$PATH: in *":$AGENTXIN_PW_RUNTIME/bin:"*) ;; *) PATH=$AGENTXIN_PW_RUNTIME/bin:$PATH ;; esac
