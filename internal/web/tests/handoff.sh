#!/bin/sh
# Runs the guide's example orchestrator in an empty folder. Its second worker leaves the worktree before it reports.
# Usage: handoff.sh ORCHESTRATOR.py REPORT
set -e
cp "$1" orchestrator.py
git init --quiet
git -c user.name=test -c user.email=test@example.invalid commit --quiet --allow-empty -m Start
steps="turn=300ms 'on=(?s)Task (?P<id>\d+).*run: (?P<report>.*)' 'run=git commit -qm \$id --allow-empty'"
reply="'reply=Task \${id} is done.'"
exec tmuxsim exec --report "$2" \
	--engine "claude $steps 'run=eval \"\$report\"' $reply" \
	--engine "claude agent=worker-2 $steps 'run=cd && eval \"\$report\"' $reply" \
	-- python3 orchestrator.py run 'add a login page' 'fix the build' 'write the docs'
