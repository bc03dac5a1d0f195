#!/bin/sh
# Runs a daemon and notes its end. A daemon that is gone with no such note was killed along with
# every other process, which is how we tell a crash from a sandbox that keeps no processes.
ended=$1 scratch=$2
shift 2
"$@"
echo $? 2>/dev/null >"$ended"
# A killed daemon's browser takes a moment to let go of its profile.
rm -rf "$scratch" 2>/dev/null || { sleep 2; rm -rf "$scratch"; }
