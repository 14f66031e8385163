package runtime

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// How long a state must last before it is believed.
const (
	// A frame that is half painted can look like nothing, or like a strange dialog.
	repaintPatience = 300 * time.Millisecond
	// An engine's status, last output and on-exit line follow its exit.
	exitPatience = 2 * time.Second
	// With no profile, a prompt glyph has to stay put, and a screen without one for longer.
	glyphPatience = 100 * time.Millisecond
	stillPatience = 600 * time.Millisecond
)

var shells = []string{"sh", "ash", "bash", "dash", "ksh", "mksh", "zsh", "fish", "csh", "tcsh", "nu"}

func isShell(program string) bool {
	return slices.Contains(shells, strings.TrimPrefix(path.Base(program), "-"))
}

// judge decides the state of an agent whose pane exists: by its process first, because an engine's
// last frame outlives it, and then by its screen and its record.
func (o *op) judge(l *look, rec *entry, earlier *look) error {
	var err error
	l.profile, err = o.profileOf(rec)
	if err != nil {
		l.status.State = Unseen
		l.status.Detail = err.Error()
		return nil
	}
	l.status.Guess = l.profile.Guess
	l.status.Pid = rec.Process.Pid
	l.status.Uptime = l.at.Sub(rec.Started)
	if l.sameScreen(earlier) && l.profile == earlier.profile && l.width == earlier.width && earlier.status.Pid != 0 {
		l.reading = earlier.reading
		l.stillSince = earlier.stillSince
	} else {
		l.reading = l.profile.Classify(l.screen())
	}
	runs, err := o.engineRuns(l, rec)
	if err == nil && !runs {
		err = o.judgeExit(l, rec)
	} else if err == nil {
		err = o.judgeRunning(l, rec)
	}
	if err != nil {
		return o.unknownBy(ErrProbe, err)
	}
	if l.source() != nil && l.status.State == Exited && rec.Session.Path == "" {
		// No look came while it ran, so only the id that it was given can find its record.
		rec.Session.Path = l.source().Present(o.host, o.launchOf(l, rec)).Path
	}
	if l.source() != nil && (l.status.State != Starting || rec.Spec.OneShot != "") {
		o.readRecord(l, rec)
	}
	o.judgeTurns(l, rec)
	return nil
}

func (l *look) screen() profile.Screen {
	return profile.Screen{
		Capture:      l.capture,
		Title:        l.title,
		Width:        l.width,
		HasCursor:    true,
		CursorHidden: l.cursorHidden,
		CursorX:      l.cursorX,
		CursorY:      l.cursorY,
		Up:           l.present.Up,
	}
}

func (o *op) judgeRunning(l *look, rec *entry) error {
	// An engine that has painted nothing yet has no record either, and the search for one is costly.
	painted := !l.reading.Unread || rec.Turn != nil || rec.Spec.OneShot != "" || l.present.Pid != 0
	if l.source() != nil && painted && rec.Process.Pid != 0 {
		if err := o.readPresence(l, rec); err != nil {
			return err
		}
	}
	if rule := l.reading.Rule; rule != nil && rule.UntilUp && l.present.Up {
		l.reading = l.profile.Classify(l.screen())
	}
	o.judgeScreen(l, rec)
	l.sawBusy = l.sawBusy || l.status.State.isInTurn()
	return nil
}

func (o *op) judgeScreen(l *look, rec *entry) {
	l.status.read(l.reading)
	switch r := l.reading; {
	case r.Class == profile.Class{State: profile.Gate, Name: profile.UnknownGate}:
		l.patience = repaintPatience
	case l.profile.Guess && r.State != profile.Gate:
		needed := glyphPatience
		if r.Unread {
			needed = stillPatience
		}
		l.status.State = Ready
		if l.stillFor() < needed {
			l.status.State = Busy
			l.patience = needed * 3 / 2
		}
		if l.status.State == Busy && rec.Turn == nil {
			l.status.State = Starting
		}
	case r.Unread && r.State == profile.Starting && l.present.Activity == conversation.Waiting:
		l.status.State = Gate
		l.status.Detail = profile.UnknownGate
		l.patience = repaintPatience
	case r.Unread && r.State == profile.Starting && rec.Turn != nil:
		l.status.State = Unseen
		l.status.Detail = "its profile cannot read the screen"
		l.patience = repaintPatience
	case r.HasInput && r.State == profile.Ready && l.profile.Paste.Bracketed && o.host.LineMode(l.tty):
		l.status.State = Starting // the terminal would cut a long line short
	}
}

func (o *op) judgeExit(l *look, rec *entry) error {
	progress, err := o.host.Progress(o.launchPath(rec))
	l.status.State = Exited
	l.status.ExitStatus = progress.Status
	if !progress.Exited {
		l.status.ExitStatus = -1
		if status, err := strconv.Atoi(l.deadStatus); err == nil {
			l.status.ExitStatus = status
		} else if signal, err := strconv.Atoi(l.deadSignal); err == nil {
			l.status.ExitStatus = 128 + signal
		}
	}
	if l.dead && l.status.ExitStatus < 0 || !l.dead && rec.Wrapped && !progress.Exited {
		l.patience = repaintPatience
	} else if !l.dead {
		l.patience = exitPatience
	}
	return err
}

// engineRuns goes by the identity of what was launched. Its name is no guide:
// a healthy engine may be called node, or by its version number.
func (o *op) engineRuns(l *look, rec *entry) (bool, error) {
	if l.dead {
		return false, nil
	}
	if rec.Process.Pid == 0 {
		progress, err := o.host.Progress(o.launchPath(rec))
		if err != nil || progress.Pid == 0 || progress.Exited {
			l.reading = profile.Reading{Class: profile.Class{State: profile.Starting}}
			return !progress.Exited, err
		}
		// Until its identity is on record, the pane's session vouches for the pid.
		info, err := o.host.Process(progress.Pid)
		if errors.Is(err, proc.ErrGone) || err == nil && info.Session != l.rootPid {
			return false, nil
		} else if err != nil {
			return false, err
		}
		rec.Process = info.ID
		l.status.Pid = info.Pid
	}
	engine := rec.engine()
	info, err := o.host.Process(engine.Pid)
	l.status.Pid = engine.Pid
	switch {
	case errors.Is(err, proc.ErrGone) || err == nil && info.ID != engine:
		return false, nil
	case err != nil || l.profile.Guess || slices.ContainsFunc(l.profile.Programs, isShell):
		return true, err
	case rec.Behind.Pid == 0 && (rec.Wrapped || isShell(info.Name)):
		return o.runsBehind(l, rec)
	}
	return !isShell(info.Name), nil
}

// runsBehind finds the engine under a caller's wrapper. An engine's screen with
// only shells behind it is a frame that was left, and text typed there would be run.
func (o *op) runsBehind(l *look, rec *entry) (bool, error) {
	if !l.reading.HasInput && l.reading.Dialog == nil {
		return true, nil // the wrapper may still be starting
	}
	table, err := o.host.Processes()
	programs := proc.Descendants(table, rec.Process)
	programs = slices.DeleteFunc(programs, func(p proc.Info) bool { return isShell(p.Name) })
	if err != nil || len(programs) == 0 {
		return false, err
	}
	named := slices.IndexFunc(programs, func(p proc.Info) bool { return slices.Contains(l.profile.Programs, p.Name) })
	rec.Behind = programs[max(named, 0)].ID
	l.status.Pid = rec.Behind.Pid
	if o.locked {
		return true, o.save()
	}
	return true, nil
}
