#!/bin/sh
# These two variables can triple Node's start-up time. The launcher restores them for its children.
export AGENTXIN_PW_SAVED_NODE_EXTRA_CA_CERTS="${NODE_EXTRA_CA_CERTS-}" AGENTXIN_PW_SAVED_NODE_OPTIONS="${NODE_OPTIONS-}"
unset NODE_EXTRA_CA_CERTS NODE_OPTIONS
exec "$AGENTXIN_PW_NODE" "$AGENTXIN_PW_RUNTIME/launcher.cjs" "$@"
