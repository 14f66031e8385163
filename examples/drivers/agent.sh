#!/bin/sh
# A driver for `tmuxsim grade`, made of tmuxsim's own runtime.
verb=$1 name=$2

case $verb in
spawn) exec tmuxsim agent spawn "$name" --engine "$3" --cwd "$4" --accept trust ;;
send) exec tmuxsim agent send "$name" --file - ;;
done) exec tmuxsim agent await "$name" "done" ;;
respawn | close) exec tmuxsim agent "$verb" "$name" ;;
alive)
	status=$(tmuxsim agent status "$name" --json) || exit
	case $status in
	*'"state":"exited"'* | *'"state":"gone"'*) exit 1 ;;
	esac
	;;
*) exit 64 ;;
esac
