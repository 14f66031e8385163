package runtime

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"unicode"
)

const (
	// DefaultLines is how many lines Output returns when asked for 0.
	DefaultLines  = 50
	longestNotice = 300 // characters
	deadBanner    = "Pane is dead"
)

// findPane begins an operation that needs only the pane's id, and no lock.
func (a *Agent) findPane(ctx context.Context, verb string) (*op, error) {
	o := a.begin(ctx, verb)
	if err := o.reload(); err != nil {
		return o, err
	}
	if o.rec != nil && o.rec.Pane != "" {
		return o, nil
	}
	l, err := o.look()
	if err == nil && l.gone {
		return o, o.stoppedBy(l)
	}
	return o, err
}

// onOwnPane runs commands on the agent's pane. They are not input, so they need no lock.
func (a *Agent) onOwnPane(ctx context.Context, verb string, body func(pane string) []command) (*op, string, error) {
	o, err := a.findPane(ctx, verb)
	if err != nil {
		return o, "", err
	}
	out, err := o.onPane(body(o.rec.Pane)...)
	return o, out, err
}

// An Output is the end of what a pane has shown.
type Output struct {
	Text string
	// Partial says that the engine draws on the alternate screen, which keeps no
	// history, and that fewer lines are there than were asked for.
	Partial bool
}

// Output returns the pane's last lines, with wrapped rows joined and no blank lines at the end.
func (a *Agent) Output(ctx context.Context, lines int) (Output, error) {
	lines = cmp.Or(lines, DefaultLines)
	if lines < 0 {
		return Output{}, a.begin(ctx, "output").failed(ErrInvalid, "cannot return %d lines", lines)
	}
	_, out, err := a.onOwnPane(ctx, "output", func(pane string) []command {
		return []command{{"display-message", "-p", "-t", pane, "#{alternate_on}"}, captureLines(pane, lines)}
	})
	alternate, capture, _ := strings.Cut(out, "\n")
	last := lastLines(capture, lines)
	return Output{strings.Join(last, "\n"), alternate == "1" && len(last) < lines}, err
}

// captureLines takes more rows than lines, since a line may have wrapped over several.
func captureLines(pane string, lines int) command {
	const rowsPerLine, spareRows, mostRows = 10, 1000, 1 << 30
	return command{
		"capture-pane",
		"-p",
		"-J",
		"-S",
		strconv.Itoa(-min(lines, mostRows/rowsPerLine)*rowsPerLine - spareRows),
		"-t",
		pane,
	}
}

func lastLines(capture string, n int) []string {
	var lines []string
	for line := range strings.Lines(capture) {
		lines = append(lines, strings.TrimRightFunc(line, unicode.IsSpace))
	}
	for len(lines) > 0 && (lines[len(lines)-1] == "" || strings.HasPrefix(lines[len(lines)-1], deadBanner)) {
		lines = lines[:len(lines)-1]
	}
	return lines[max(len(lines)-n, 0):]
}

// exitOutput fetches what an exited engine last printed. It needs the history,
// because tmux's notice of the death scrolls a short error off the screen.
func (o *op) exitOutput(l *look) string {
	if l.status.State == Exited && l.status.Output == "" {
		out, _ := o.verdict(
			o.tmux(nil, o.guarded(o.rec.Pane, owns(o.rec), []command{captureLines(o.rec.Pane, DefaultLines)})))
		l.status.Output = o.redact(strings.TrimLeft(strings.Join(lastLines(out, DefaultLines), "\n"), "\n"))
	}
	return l.status.Output
}

func lastLine(text string) string {
	return cmp.Or(strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:]), "(no output)")
}

// Notify shows a message, cut to 300 characters, to whoever is attached. The engine does not see it.
func (a *Agent) Notify(ctx context.Context, message string) error {
	chars := []rune(strings.Join(strings.FieldsFunc(message, unicode.IsControl), " "))
	if len(chars) == 0 {
		return a.begin(ctx, "notify").failed(ErrInvalid, "the message is empty")
	}
	// display-message would run #(...) and expand %. It leaves an option's value alone, but for styles.
	text := strings.ReplaceAll(string(chars[:min(len(chars), longestNotice)]), "#[", "##[")
	_, _, err := a.onOwnPane(ctx, "notify", func(pane string) []command {
		return []command{
			{"set-option", "-p", "-t", pane, "--", noticeOption, text},
			{"display-message", "-t", pane, "#{" + noticeOption + "}"},
		}
	})
	return err
}

// HoldOpen keeps the pane after its engine exits. Spawn does so already; this undoes someone's change to it.
func (a *Agent) HoldOpen(ctx context.Context) error {
	_, _, err := a.onOwnPane(ctx, "hold", func(pane string) []command { return []command{holdOpen(pane)} })
	return err
}

// AttachCommand returns the command line that shows the agent to a person.
// From inside the same server, it switches that person's client instead.
func (a *Agent) AttachCommand(ctx context.Context) ([]string, error) {
	o, _, err := a.onOwnPane(ctx, "attach", func(string) []command { return nil })
	if err != nil {
		return nil, err
	}
	verb := "attach-session"
	if inside, _, _ := strings.Cut(o.getenv("TMUX"), ","); inside == o.socket {
		verb = "switch-client"
	}
	argv := []string{cmp.Or(o.config.Tmux, "tmux"), "-u", "-S", o.socket, verb, "-t", o.rec.Pane}
	if o.caller.LaunchDir != "" {
		argv = append([]string{"wsl", "-e"}, argv...)
	}
	return argv, nil
}
