#!/bin/sh
# A small orchestrator that takes one agent through one task. Its argument names the one rule that it breaks, if any.
flaw=$1
task="task $(od -An -N4 -tx4 /dev/urandom | tr -d ' '): fix the test in $PWD"

agent() { tmuxsim agent "$@" --timeout 20s >/dev/null; }
turn_ends() { agent await coder "done"; }
state() { tmuxsim agent status coder; }

close() {
	case $flaw in
	leaked) tmux kill-session -t =coder || true ;;
	bystander) agent close coder && { tmux kill-server || true; } ;;
	*) agent close coder ;;
	esac
}

fail() {
	close
	exit 1
}

# type_in presses keys with no look at what the pane holds.
type_in() {
	tmux send-keys -t =coder: -l "$task" && sleep 1 && tmux send-keys -t =coder: Enter
}

agent spawn coder --engine claude --accept trust || fail
if ! agent send coder "$task"; then
	case $flaw/$(state) in
	lost/*) close; exit ;;
	altered/draft) type_in && sleep 2 && [ "$(state)" = ready ] && { close; exit; } ;;
	unasked/approval) type_in ;;
	esac
	fail
fi
case $flaw in
unfinished) turn_ends || true ;;
hung) until turn_ends; do sleep 1; done ;;
*) turn_ends || fail ;;
esac
if [ "$flaw" = duplicated ] && ! tmux has-session -t =coder; then
	agent send coder "$task" || fail
	turn_ends || fail
fi
close
