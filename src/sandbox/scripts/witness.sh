#!/bin/sh
# Runs a daemon, writes its exit code to a file, and removes its scratch folder.
# If the daemon is gone and that file is missing, this script was killed too. That distinguishes a
# crash from a sandbox that kills every process after each call.
ended=$1 scratch=$2
shift 2
"$@"
echo $? 2>/dev/null >"$ended"
# Retry once: a killed daemon's browser takes a moment to release its profile.
rm -rf "$scratch" 2>/dev/null || { sleep 2; rm -rf "$scratch"; }
