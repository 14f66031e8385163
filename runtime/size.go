package runtime

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// A window holds what it takes to undo a Resize, so that tmux can do that when the caller has died.
const (
	ownSizeOption   = "@tmuxsim-own-size"   // as the flags of resize-window
	givenSizeOption = "@tmuxsim-given-size" // the same, as the last Resize left it
	restorerOption  = "@tmuxsim-restorer"   // the mark of the last RestoreSize
)

const (
	sizeFlags   = "-x #{window_width} -y #{window_height}"
	isGivenSize = "#{==:#{" + givenSizeOption + "}," + sizeFlags + "}"
	isAlone     = "#{==:#{window_panes} #{session_attached},1 0}"
)

// Resize gives the agent's pane a size, unless it shares its window or a tmux client shows its session.
// The size is then somebody else's to choose, and stays as it is.
func (a *Agent) Resize(ctx context.Context, cols, rows int) error {
	if min(cols, rows) < 1 || max(cols, rows) > largestSize {
		return a.begin(ctx, "resize").failed(ErrInvalid, "cannot resize to %dx%d", cols, rows)
	}
	_, _, err := a.onOwnPane(ctx, "resize", func(pane string) []command {
		note := func(option string) command { return command{"set-option", "-w", "-F", "-t", pane, option, sizeFlags} }
		steps := []command{onlyIf(pane, "#{?"+isGivenSize+",0,1}", note(ownSizeOption))}
		steps = append(steps, resize(pane, cols, rows)...)
		return []command{onlyIf(pane, isAlone, append(steps, note(givenSizeOption))...)}
	})
	return err
}

// RestoreSize has tmux undo the calls of [Agent.Resize] after a delay, even if this process has ended by then.
// It replaces an earlier RestoreSize that is still waiting. A size that somebody else has chosen since stays.
func (a *Agent) RestoreSize(ctx context.Context, delay time.Duration) error {
	o, err := a.findPane(ctx, "restore size")
	if err != nil {
		return err
	}
	pane := o.rec.Pane
	unset := func(option string) command { return command{"set-option", "-w", "-u", "-t", pane, option} }
	restore := onlyIf(pane, "#{==:#{"+restorerOption+"},"+o.mark+"}",
		onlyIf(pane, "#{&&:"+isAlone+","+isGivenSize+"}",
			// resize-window expands no format, and run-shell does.
			command{"run-shell", "-C", "-t", pane, "resize-window -t " + pane + " #{" + ownSizeOption + "}"},
			unset("window-size")),
		unset(ownSizeOption), unset(givenSizeOption), unset(restorerOption))
	if delay > 0 {
		seconds := strconv.FormatFloat(delay.Seconds(), 'f', -1, 64)
		restore = command{"run-shell", "-b", "-d", seconds, "-C", strings.ReplaceAll(quoted(restore), "#", "##")}
	}
	_, err = o.onPane(command{"set-option", "-w", "-t", pane, restorerOption, o.mark}, restore)
	return err
}

// onlyIf has the server run commands if a format holds for a pane.
func onlyIf(pane, condition string, body ...command) command {
	return command{"if-shell", "-F", "-t", pane, condition, quoted(body...)}
}
