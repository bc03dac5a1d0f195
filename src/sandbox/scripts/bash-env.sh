# Every bash below the agent's command reads this after its profile, which in a login shell resets PATH.
if [ -n "${AGENTXIN_PW_BASH_ENV-}" ] && [ -r "$AGENTXIN_PW_BASH_ENV" ]; then . "$AGENTXIN_PW_BASH_ENV"; fi
case :$PATH: in *":$AGENTXIN_PW_RUNTIME/bin:"*) ;; *) PATH=$AGENTXIN_PW_RUNTIME/bin:$PATH ;; esac
