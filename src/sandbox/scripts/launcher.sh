#!/bin/sh
# These two can triple Node's start-up. The launcher hands them on to the programs that it starts.
export AGENTXIN_PW_HELD_NODE_EXTRA_CA_CERTS="${NODE_EXTRA_CA_CERTS-}" AGENTXIN_PW_HELD_NODE_OPTIONS="${NODE_OPTIONS-}"
unset NODE_EXTRA_CA_CERTS NODE_OPTIONS
exec "$AGENTXIN_PW_NODE" "$AGENTXIN_PW_RUNTIME/launcher.cjs" "$@"
