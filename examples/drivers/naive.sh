#!/bin/sh
# A driver for `tmuxsim grade` that types, sleeps and presses Enter, and believes tmux's exit status.
verb=$1 name=$2

case $verb in
spawn) tmux new-session -d -s "$name" -c "$4" "$3" && sleep 1 ;;
send) tmux send-keys -t "$name" -l "$(cat)" && sleep 0.3 && tmux send-keys -t "$name" Enter ;;
done) while before=$(tmux capture-pane -p -t "$name") && sleep 1 && [ "$before" != "$(tmux capture-pane -p -t "$name")" ]; do :; done ;;
alive) tmux has-session -t "$name" ;;
respawn) tmux respawn-pane -k -t "$name" && sleep 1 ;;
close) tmux kill-session -t "$name" ;;
*) exit 64 ;;
esac
