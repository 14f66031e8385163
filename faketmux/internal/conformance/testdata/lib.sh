# shellcheck shell=sh disable=SC2016,SC2034,SC2059
# Helpers that are loaded before every shell case.

SOCK=$TMUX_TMPDIR/tmux-$(id -u)/default

# t COMMAND...: run a command and record its stdout, stderr and exit code.
t() {
	printf '@@T@@%.200s@@T@@' "$*"
	printf '@@T@@@@T@@' >&2
	"$@"
	printf '@@T@@%s\n' "$?"
	printf '@@T@@' >&2
}

# await COMMAND...: poll until the command succeeds; end the case after $PATIENCE tries.
await() {
	tries=0
	until "$@" >/dev/null 2>&1; do
		tries=$((tries + 1))
		if [ "$tries" -ge "$PATIENCE" ]; then
			echo "WAIT TIMED OUT: $*"
			exit 1
		fi
		sleep 0.01
	done
}

# Conditions for await.
not() { ! "$@"; }
is() { [ "$(tmux display-message -p -t "${3:-s:}" "$1")" = "$2" ]; }
shows() { case $(tmux capture-pane -p -J -S - -t "${2:-s:}") in *"$1"*) ;; *) false ;; esac; }
no_server() { case $(tmux "$@" list-sessions 2>&1) in "no server"*) ;; *) false ;; esac; }
exited() { case $(ps -o stat= -p "$1") in "" | *Z*) ;; *) false ;; esac; }

# start [FLAG...]: session "s" with window "w" and one idle pane.
start() { tmux new-session -d -s s -n w "$@" sleep 30; }

# show FORMAT [TARGET]: record the expansion of a format.
show() { t tmux display-message -p -t "${2:-s:}" "$1"; }

# file NAME: wait until the file ends in a newline, then record it.
file() { await complete "$1"; t cat "$1"; }
complete() { [ -s "$1" ] && [ -z "$(tail -c 1 "$1")" ]; }

# $REPORT is a script that writes its directory and arguments to the file named by $1.
REPORT='o=$1; shift; { pwd -P; for a; do printf "[%s]\n" "$a"; done; } >"$HOME/.$o"; mv "$HOME/.$o" "$HOME/$o"; exec sleep 30'
# $DUMPENV is a script that writes its V_* variables to the file named by $1.
DUMPENV='{ env | grep ^V_ | sort; echo end; } >"$HOME/.$1"; mv "$HOME/.$1" "$HOME/$1"; exec sleep 30'

# $GATE makes a pane command wait until the case calls `release`.
GATE='until [ -e go ]; do sleep 0.01; done; rm go'
release() { : >go; }

# draw WIDTH HEIGHT TEXT: session "s" whose pane has finished printing TEXT (a printf format).
draw() {
	printf "$3"'\033]2;drawn\007' >drawing
	tmux new-session -d -s s -n w -x "$1" -y "$2" sh -c "$GATE; cat drawing; exec sleep 30"
	is '#{pane_width}x#{pane_height}' "$1x$2" || tmux resize-window -x "$1" -y "$2" # 3.2a
	release
	await is '#{pane_title}' drawn
}

# listen [TEXT]: session "s" whose raw pane has printed TEXT and saves its input to ./input.
listen() {
	printf "$1"'\033]2;listening\007' >drawing
	tmux new-session -d -s s -n w sh -c 'stty raw -echo; cat drawing; exec cat >input'
	await is '#{pane_title}' listening
}

# heard: record all that the listening pane has read, up to a closing "<END>".
heard() {
	tmux send-keys -t s: -l '<END>'
	await grep -q '<END>' input
	t cat input
}

# reaped [TARGET]: true once a remain-on-exit pane's status is known. The run-shell prompts
# builds that can miss a pane's SIGCHLD to collect it.
reaped() { shows 'Pane is dead' "$1" || { tmux run-shell true; false; }; }

# control ARG...: start a control client that writes ./control. `ask LINE [N]` sends it a line
# and waits for N replies (default 1); `hangup` closes its stdin and records its exit code.
control() {
	mkfifo requests
	tmux -C "$@" <requests >control &
	client=$!
	exec 3>requests
	await grep -q '^%session-changed' control
}
replies() { [ "$(grep -Ec '^%(end|error) ' control)" -ge "$1" ]; }
ask() {
	before=$(grep -Ec '^%(end|error) ' control)
	printf '%s\n' "$1" >&3
	await replies $((before + ${2:-1}))
}
hangup() { exec 3>&-; t wait_client; }
wait_client() { wait "$client"; }

# outside ARG...: run a second tmux, whose one pane is a terminal for the first.
outside() { tmux -L outside "$@"; }

# attach [WIDTH HEIGHT]: attach a client to session "s", in that terminal.
attach() {
	tmux set -g status-right '' \; set -g display-time 0
	outside new-session -d -s o sh -c "$GATE; unset TMUX; TERM=xterm tmux attach -t s; echo status \$?; exec sleep 30"
	outside resize-window -x "${1:-40}" -y "${2:-10}"
	release
	await is '#{session_attached}' 1
}

# press KEY...: type each key at the attached client, slowly enough that it is not taken for a paste.
press() { for key; do outside send-keys -- "$key"; sleep 0.01; done; }

# sees TEXT: wait until the terminal shows TEXT. screen TEXT: the same, and then record the screen.
displays() { outside capture-pane -p | grep -qF -- "$1"; }
sees() { await displays "$1"; }
screen() { sees "$1"; t outside capture-pane -p; }
