package conversation

import (
	"slices"
	"strconv"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// ClockSlack allows for an engine whose clock is not quite the caller's, as under WSL.
const ClockSlack = 5 * time.Second

// A statusFile is HOME/sessions/PID.json, which Claude Code and Qwen keep for each of their processes.
type statusFile struct {
	Pid       int
	SessionID string
	Cwd       string
	StartedAt int64 // in milliseconds
	Status    string
}

// readStatus finds the status file of a launch's process, or of one under it.
func readStatus(files host.Files, l Launch) (s statusFile, ok bool) {
	dir := l.Home + "/sessions"
	read := func(pid int) bool {
		s = statusFile{}
		// A process that was killed leaves its file behind, for whoever gets its pid.
		return readNote(files, dir+"/"+strconv.Itoa(pid)+".json", &s) && s.SessionID != "" &&
			(s.StartedAt == 0 || time.UnixMilli(s.StartedAt).After(l.Started.Add(-ClockSlack)))
	}
	if read(l.Pid) {
		s.Pid = l.Pid
		return s, true
	}
	if len(files.ListDir(dir)) == 0 {
		return s, false
	}
	family := l.Family()
	at := slices.IndexFunc(family, read)
	if at >= 0 {
		s.Pid = family[at]
	}
	return s, at >= 0
}
