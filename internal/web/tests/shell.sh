#!/bin/sh
# An orchestrator whose engine dies at its gate, which leaves the prompt to the shell.
tmuxsim engine set claude gate-deaf=0s
tmux new-session -d -s coder -x 100 -y 24 sh
tmux new-session -d -s team -n logs 'echo watching; exec cat'
tmux send-keys -t coder claude Enter
tmuxsim screen coder 'No, exit'
tmux send-keys -t coder Enter
tmuxsim screen coder '(?s)to cancel.*[#$]'
tmux send-keys -t coder 'fixup the test' Enter
tmuxsim screen coder 'fixup.*not found'
echo 'the orchestrator waits for its prompt'
tmuxsim received coder 'fixup the test' --timeout 1ms 2>/dev/null
