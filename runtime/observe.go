package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/host"
	"github.com/tmuxsim/tmuxsim/internal/proc"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// paneFormat has free text last, and separators that every tmux version prints as they are.
const paneFormat = "#{pid}|#{pane_pid}|#{pane_width}|#{pane_height}|#{cursor_x}|#{cursor_y}|#{window_panes}|#{session_attached}|" +
	"#{pane_dead}|#{pane_input_off}|#{pane_dead_status}|#{pane_dead_signal}|#{bracket_paste_flag}|#{window_id}|#{pane_tty}|" +
	"#{" + changeOption + "}|#{" + themeOption + "}|#{pane_title}"

// paneFacts is what tmux says of a pane.
type paneFacts struct {
	serverPid, rootPid         int
	width, height              int
	cursorX, cursorY           int
	windowPanes, viewers       int
	dead, inputOff, bracketed  bool
	deadStatus, deadSignal     string
	window, tty, change, theme string
	title, capture             string
}

// A look is everything that was seen of an agent at one moment.
type look struct {
	paneFacts
	gone    bool
	blind   error // nothing is known, and this is why
	profile *profile.Profile
	reading profile.Reading
	status  Status

	at, stateSince, stillSince time.Time
	// patience is how long the state must last before a wait believes it.
	patience time.Duration
}

func (l *look) heldFor() time.Duration  { return l.at.Sub(l.stateSince) }
func (l *look) stillFor() time.Duration { return l.at.Sub(l.stillSince) }
func (l *look) settled() bool           { return l.heldFor() >= l.patience }
func (l *look) cramped() bool           { return !l.gone && (l.width < leastCols || l.height < leastRows) }

func (l *look) sameScreen(other *look) bool {
	return other != nil && l.capture == other.capture && l.title == other.title && l.sameCursor(other)
}

func (l *look) sameCursor(other *look) bool {
	return l.cursorX == other.cursorX && l.cursorY == other.cursorY
}

// look observes the op's agent once.
func (o *op) look() (*look, error) {
	l := &look{gone: true, status: Status{Name: o.name, State: Gone}}
	if o.rec != nil {
		looks, err := o.observe([]*record{o.rec}, []*look{o.last})
		if err != nil {
			return nil, err
		}
		if l = looks[0]; l.blind != nil {
			return nil, l.blind
		}
	}
	o.saw(l)
	return l, nil
}

func (o *op) saw(l *look) {
	o.last = l
	o.sawBusy = o.sawBusy || l.status.State == Busy
}

// observe looks at any number of agents in one tmux call. Earlier holds the last look at each, or nil.
func (o *op) observe(recs []*record, earlier []*look) ([]*look, error) {
	panes, server, err := o.readPanes(recs)
	if err != nil && !noServer(err) && !says(err, serverEmpty) {
		return nil, o.unknownBy(ErrTmux, err)
	}
	looks, now := make([]*look, len(recs)), o.host.Now()
	for i, rec := range recs {
		l := &look{at: now, stateSince: now, stillSince: now}
		l.status = Status{Name: rec.Name, Engine: rec.Engine, Team: rec.Spec.Team, Pane: rec.Pane, Dir: rec.Spec.Dir}
		if facts, ok := panes[rec]; ok {
			l.paneFacts = facts
			l.blind = o.judge(l, rec, earlier[i])
		} else {
			l.gone, l.status.State = true, Gone
			l.blind = o.confirmAbsence(rec, server, err)
		}
		if before := earlier[i]; before != nil && before.status.State == l.status.State && before.status.Detail == l.status.Detail {
			l.stateSince = before.stateSince
		}
		looks[i] = l
	}
	return looks, nil
}

// readPanes returns the panes that exist, and the pid of the server that answered.
func (o *op) readPanes(recs []*record) (panes map[*record]paneFacts, server int, err error) {
	if err := o.locate(recs); err != nil {
		return nil, 0, err
	}
	var lines []command
	var asked []*record
	for _, rec := range recs {
		if rec.Pane != "" {
			asked = append(asked, rec)
			lines = append(lines, o.readCommand(rec))
		}
	}
	if asked == nil {
		return nil, 0, nil
	}
	out, err := o.script(lines)
	if err != nil {
		return nil, 0, err
	}
	panes = make(map[*record]paneFacts, len(asked))
	for _, rec := range asked {
		// The mark is random, so no screen can show it.
		body, rest, _ := strings.Cut(out, o.mark+" ")
		verdict, rest, whole := strings.Cut(rest, "\n")
		facts, ok := parsePane(body)
		if out = rest; verdict == "refused" {
			server, err = strconv.Atoi(strings.TrimSpace(body))
			ok = err == nil
		} else if ok = ok && verdict == "done"; ok {
			panes[rec] = facts
		}
		if !ok || !whole {
			return nil, 0, errGarbled
		}
	}
	return panes, server, nil
}

// A paneRead is the command that reads one agent's pane.
type paneRead struct {
	pane, id string
	command  command
}

// readCommand keeps the last one that it made, since a wait asks for it at every look.
func (o *op) readCommand(rec *record) command {
	if o.read.pane != rec.Pane || o.read.id != rec.ID {
		o.read = paneRead{rec.Pane, rec.ID, o.guarded(rec.Pane, owns(rec), []command{
			{"display-message", "-p", "-t", rec.Pane, paneFormat},
			{"capture-pane", "-p", "-e", "-t", rec.Pane},
		}, command{"display-message", "-p", "#{pid}"})}
	}
	return o.read.command
}

func parsePane(body string) (f paneFacts, ok bool) {
	head, capture, _ := strings.Cut(body, "\n")
	numbers := []*int{&f.serverPid, &f.rootPid, &f.width, &f.height, &f.cursorX, &f.cursorY, &f.windowPanes, &f.viewers}
	var dead, inputOff, bracketed string
	texts := []*string{&dead, &inputOff, &f.deadStatus, &f.deadSignal, &bracketed, &f.window, &f.tty, &f.change, &f.theme, &f.title}
	fields := strings.SplitN(head, "|", len(numbers)+len(texts))
	if len(fields) < len(numbers)+len(texts) {
		return f, false
	}
	for i, number := range numbers {
		var err error
		if *number, err = strconv.Atoi(fields[i]); err != nil {
			return f, false
		}
	}
	for i, text := range texts {
		*text = fields[len(numbers)+i]
	}
	f.dead, f.inputOff, f.bracketed, f.capture = dead == "1", inputOff == "1", bracketed == "1", capture
	return f, strings.Count(capture, "\n") == f.height
}

// locate finds, by their ids, the panes of agents whose spawn never heard back from tmux.
func (o *op) locate(recs []*record) error {
	var listing string
	for _, rec := range recs {
		if rec.Pane != "" {
			continue
		}
		if listing == "" {
			out, err := o.tmux(nil, command{"list-panes", "-a", "-F", "#{pane_id} #{" + idOption + "}"}, command{"display-message", "-p", o.mark + " done"})
			if listing, err = o.verdict(out, err); err != nil {
				return err
			}
		}
		for line := range strings.Lines(listing) {
			if pane, found := strings.CutSuffix(line, " "+rec.ID+"\n"); found && isPaneID(pane) {
				rec.Pane = pane
				o.host.Took(host.PaneLocated)
			}
		}
	}
	return nil
}

// confirmAbsence accepts that a pane is gone only if its own server said so, or has ended.
// A socket can be deleted, or taken over, under a server whose agents run on.
func (o *op) confirmAbsence(rec *record, answered int, refusal error) error {
	if rec.Server.Pid == 0 || rec.Server.Pid == answered || says(refusal, serverEmpty) {
		return nil
	}
	alive, err := proc.Alive(o.host, rec.Server)
	if err != nil {
		return o.unknownBy(ErrProbe, err)
	}
	if !alive {
		return nil
	}
	refusal = cmp.Or(refusal, errors.New("another server has its socket"))
	return o.unknownBy(ErrUnreachable, fmt.Errorf("the agent's server, pid %d, runs but cannot be reached (SIGUSR1 makes it create its socket again): %w", rec.Server.Pid, refusal))
}
