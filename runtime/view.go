package runtime

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

// A View is an agent's pane as a terminal would show it.
type View struct {
	Screen
	Rows int
	// History is the rows above the screen that were asked for, oldest first, in the form of Capture.
	History string
	// HistorySize is how many such rows the pane has.
	HistorySize int
	// Joined is History and Capture as plain text, in which a line that has wrapped is one.
	Joined string
	// LeastCols and LeastRows are the size below which the engine may not work, or cannot be read.
	LeastCols int
	LeastRows int
	// InRecord says that the engine draws on the alternate screen, which has no history, and that
	// [Agent.Transcript] has what came before.
	InRecord bool

	AppCursor bool // the program wants the arrow keys' application form
	Mouse     bool // it wants the mouse, in SGR form
}

const viewFormat = "#{pane_width} #{pane_height} #{cursor_x} #{cursor_y} #{history_size} " +
	"#{?cursor_flag,0,1} #{keypad_cursor_flag} #{&&:#{mouse_any_flag},#{mouse_sgr_flag}} #{alternate_on}"

// View captures the agent's own pane, with up to that many rows of its history. It changes nothing, for anyone.
func (a *Agent) View(ctx context.Context, history int) (View, error) {
	start := strconv.Itoa(-max(history, 0))
	o, out, err := a.onOwnPane(ctx, "view", func(pane string) []command {
		return []command{
			{"display-message", "-p", "-t", pane, viewFormat},
			{"display-message", "-p", "-t", pane, "#{pane_title}"},
			{"capture-pane", "-p", "-e", "-N", "-S", start, "-t", pane},
			{"capture-pane", "-p", "-J", "-S", start, "-t", pane},
		}
	})
	if err != nil {
		return View{}, err
	}
	v := View{Screen: Screen{HasCursor: true}}
	numbers, out, _ := strings.Cut(out, "\n")
	v.Title, out, _ = strings.Cut(out, "\n")
	var alternate bool
	_, err = fmt.Sscan(numbers,
		&v.Cols, &v.Rows, &v.CursorX, &v.CursorY, &v.HistorySize, &v.CursorHidden, &v.AppCursor, &v.Mouse, &alternate)
	above := min(max(history, 0), v.HistorySize)
	if err != nil || strings.Count(out, "\n") <= above+v.Rows {
		return View{}, o.unknownBy(ErrTmux, errGarbled)
	}
	v.History, out, _ = cutLines(out, above)
	v.Capture, v.Joined, _ = cutLines(out, v.Rows)
	v.LeastCols, v.LeastRows = leastCols, leastRows
	p, err := o.profileOf(o.rec)
	v.InRecord = alternate && err == nil && p.Record.Source != ""
	if err != nil || !p.Guess {
		// Engines are made for the classic terminal. One that was spawned smaller has shown that it needs less.
		const classicCols, classicRows = 80, 24
		cols, rows := o.rec.Spec.size()
		v.LeastCols, v.LeastRows = min(cols, classicCols), min(rows, classicRows)
	}
	return v, nil
}

// Transcript returns the end of the agent's conversation from its engine's record, as text for a person,
// with its secrets hidden. It is empty if there is no record yet.
func (a *Agent) Transcript(ctx context.Context) (string, error) {
	o := a.begin(ctx, "transcript")
	if err := o.reload(); err != nil {
		return "", err
	}
	l, err := o.look()
	switch {
	case err != nil:
		return "", err
	case l.gone:
		return "", o.stoppedBy(l)
	case l.source() == nil || o.rec.Session.ID == "" || o.rec.Session.Path == "":
		return "", nil
	}
	text, err := conversation.Transcript(l.source(), o.host, o.rec.Session)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", o.unknownBy(ErrUnreadable, err)
	}
	return o.redact(text), nil
}

// keysPerCall keeps a call well within the 16 KB that tmux takes.
const keysPerCall = 1000

// Type gives the agent's own pane the bytes that a person's terminal sent, and checks nothing of their effect.
// Bytes inside the brackets of a paste are pasted. A pane whose engine has exited takes none.
func (a *Agent) Type(ctx context.Context, input []byte) error {
	o, err := a.findPane(ctx, "type")
	if err != nil {
		return err
	}
	pane := o.rec.Pane
	if text, isPaste := bytes.CutPrefix(input, []byte("\x1b[200~")); isPaste {
		buffer := "tmuxsim-" + o.mark
		paste := command{"paste-buffer", "-p", "-d", "-b", buffer, "-t", pane}
		// A paste turns each newline into the Enter that a terminal sends for it.
		text = bytes.ReplaceAll(bytes.TrimSuffix(text, []byte("\x1b[201~")), []byte("\r"), []byte("\n"))
		if len(text) == 0 {
			return nil
		}
		return o.typed(o.tmux(text, command{"load-buffer", "-b", buffer, "-"},
			o.whileAlive(paste, command{"delete-buffer", "-b", buffer})))
	}
	version, err := o.tmuxVersion()
	if err != nil {
		return err
	}
	for part := range slices.Chunk(input, keysPerCall) {
		keys := append(sendKeys(version, "-H", "-t", pane), strings.Fields(fmt.Sprintf("% x", part))...)
		if err := o.typed(o.tmux(nil, o.whileAlive(keys))); err != nil {
			return err
		}
	}
	return nil
}

// whileAlive guards input against a pane that is another's, or dead.
func (o *op) whileAlive(input command, otherwise ...command) command {
	pane := o.rec.Pane
	condition := "#{&&:" + owns(o.rec) + ",#{==:#{pane_dead},0}}"
	return o.guarded(pane, condition, []command{{"copy-mode", "-q", "-t", pane}, input}, otherwise...)
}

func (o *op) typed(out string, err error) error {
	_, err = o.verdict(out, err)
	if errors.Is(err, errRefused) {
		return o.failedBy(ErrExited, err)
	} else if err != nil {
		o.dispatch = PossiblyExecuted
		return o.unknownBy(ErrTmux, err)
	}
	o.dispatch = Executed
	return nil
}
