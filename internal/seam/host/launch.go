package host

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A launch is a shell script, because nothing of the user's may go through
// tmux: it would expand it, cap its size, log it and show it in ps. The script
// removes itself, and reports in a note beside it, one line for each step.
const (
	scriptSuffix = ".sh"
	noteSuffix   = ".note"
)

// paneVars are set by tmux itself for each pane, so the script's shell passes them on.
var paneVars = []string{"TERM", "TMUX", "TMUX_PANE", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "COLORTERM"}

// IsPaneVar reports whether a launch gets that variable from its pane.
func IsPaneVar(name string) bool { return slices.Contains(paneVars, name) }

// launchWords sheds the server's environment, which is that of whoever started it.
func launchWords(path string) []string {
	line := "exec /usr/bin/env -i"
	for _, name := range paneVars {
		line += fmt.Sprintf(` ${%[1]s+"%[1]s=$%[1]s"}`, name)
	}
	return []string{"/bin/sh", "-c", line + ` /bin/sh "$0"`, path + scriptSuffix}
}

// loaderVar holds the line that exports the DYLD_ variables again. macOS removes those whenever /bin/sh starts.
const loaderVar = "TMUXSIM_LOADER"

// execLine learns the program's pid by becoming it. Its trap runs only if the exec fails.
// Without execfail, bash would leave at that point and skip the trap.
const execLine = `eval "${` + loaderVar + `-}"; unset ` + loaderVar + `; ` +
	`[ -z "${BASH_VERSION-}" ] || shopt -s execfail; ` +
	`trap 'echo "failure the program cannot be executed" >>"$0"' EXIT; echo "pid $$" >>"$0"; exec "$@"`

func launchScript(l Launch) []byte {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	note := Quote(l.Path + noteSuffix)

	line(`command -p rm -f -- "$0"`)
	line(`cd -- %s || { echo 'failure the directory cannot be entered' >>%s; exit 126; }`, Quote(l.Dir), note)
	line(`unset %s`, Quote(append([]string{"OLDPWD"}, l.Unset...)...))
	line(`[ "${TERM-}" != dumb ] || TERM=xterm-256color`)
	var loader []string
	for _, entry := range l.Env {
		line(`command export %s`, Quote(entry))
		if strings.HasPrefix(entry, "DYLD_") {
			loader = append(loader, entry)
		}
	}
	if loader != nil {
		line(`export %s`, Quote(loaderVar+"=command export "+Quote(loader...)))
	}
	line(`trap : INT QUIT`) // Ctrl-C is the program's business
	if l.OnExit != "" {
		// The session leader must die of a hang-up to pass it on, so a subshell waits instead.
		line(`( trap : HUP INT QUIT TERM`)
	}
	if l.Stdin != "" {
		line(`printf %%s %s |`, Quote(l.Stdin))
	}
	line(`%s /bin/sh -c %s %s %s`, l.Mark, Quote(execLine), note, Quote(l.Argv...))
	line(`set -- $?; [ ! -e %[1]s ] || echo "exit $1" >>%[1]s`, note)
	if l.OnExit != "" {
		line(`trap '' HUP; %s=$1 /bin/sh -c %s on-exit "$1" </dev/null; exit "$1" ); set -- $?`, ExitStatusVar,
			Quote(l.OnExit))
	}
	// tmux drops output that it has not read when the pane's process ends.
	line(`command -p sleep 0.1; exit "$1"`)
	return []byte(b.String())
}

// readProgress reads a launch's note. A pid counts once the process is no
// longer the shell that wrote it, and that shell did not report a failure.
func readProgress(readNote func() ([]byte, error), argvOf func(pid int) []string) (Progress, error) {
	note, err := readNote()
	p := parseNote(note)
	if err != nil || p.Pid == 0 || p.Exited || p.Failure != "" {
		return p, err
	}
	if argv := argvOf(p.Pid); len(argv) == 0 || slices.Contains(argv, execLine) {
		p.Pid = 0 // if it has ended, the exit line is about to follow
	}
	return p, nil
}

func parseNote(note []byte) (p Progress) {
	for line := range strings.Lines(string(note)) {
		line, whole := strings.CutSuffix(line, "\n")
		switch word, value, _ := strings.Cut(line, " "); {
		case !whole:
		case word == "pid":
			p.Pid, _ = strconv.Atoi(value)
		case word == "failure":
			p.Failure = value
		case word == "exit":
			p.Exited = true
			p.Status, _ = strconv.Atoi(value)
		}
	}
	return p
}

// Quote returns words as a POSIX shell would need them typed.
func Quote(words ...string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:,+@%"
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.Trim(word, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
