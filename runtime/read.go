package runtime

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// paneFormat has free text last, and separators that every tmux version prints as they are.
const paneFormat = "#{pid}|#{pane_pid}|#{pane_width}|#{pane_height}|#{cursor_x}|#{cursor_y}|#{window_panes}|" +
	"#{session_attached}|#{pane_dead}|#{pane_input_off}|#{bracket_paste_flag}|#{cursor_flag}|#{pane_dead_status}|" +
	"#{pane_dead_signal}|#{window_id}|#{pane_tty}|#{version}|" +
	"#{" + changeOption + "}|#{" + themeOption + "}|#{pane_title}"

// paneFacts is what tmux says of a pane.
type paneFacts struct {
	serverPid    int
	rootPid      int // of the pane's own process
	width        int
	height       int
	cursorX      int
	cursorY      int
	windowPanes  int // in its window
	viewers      int // clients that are attached to its session
	dead         bool
	inputOff     bool // tmux drops what is typed into it
	bracketed    bool // its program has asked for bracketed paste; only tmux 3.7 tells
	cursorHidden bool
	deadStatus   string // empty until it is known
	deadSignal   string // likewise
	window       string // its id
	tty          string
	tmuxVersion  string // the server's
	change       string // the proof of the last change
	theme        string // the style that the runtime last gave it
	title        string
	capture      string
}

// readPanes returns the panes that exist and, if one does not, the pid of the server that answered.
func (o *op) readPanes(recs []*entry) (panes map[*entry]paneFacts, server int, err error) {
	if err := o.locate(recs); err != nil {
		return nil, 0, err
	}
	switch asked := slices.DeleteFunc(slices.Clone(recs), func(rec *entry) bool { return rec.Pane == "" }); len(asked) {
	case 0:
		return nil, 0, nil
	case 1:
		return o.readOne(asked[0])
	default:
		return o.readMany(asked)
	}
}

// A paneRead is the command that reads one agent's pane. A wait needs the same one at every look.
type paneRead struct {
	pane    string
	id      string
	command command
}

func (o *op) readOne(rec *entry) (panes map[*entry]paneFacts, server int, err error) {
	if o.read.pane != rec.Pane || o.read.id != rec.ID {
		o.read = paneRead{pane: rec.Pane, id: rec.ID, command: o.guarded(rec.Pane, owns(rec), []command{
			{"display-message", "-p", "-t", rec.Pane, paneFormat},
			{"capture-pane", "-p", "-e", "-t", rec.Pane},
		}, command{"display-message", "-p", "#{pid}"})}
	}
	out, err := o.tmux(nil, o.read.command)
	if err != nil {
		return nil, 0, err
	}
	// The mark is random, so no screen can show it.
	body, verdict, _ := strings.Cut(out, o.mark+" ")
	head, capture, _ := strings.Cut(body, "\n")
	if verdict == "refused\n" {
		if server, err := strconv.Atoi(head); err == nil {
			return nil, server, nil
		}
	}
	facts, ok := parseFacts(head)
	facts.capture = capture
	if !ok || verdict != "done\n" || strings.Count(capture, "\n") != facts.height {
		return nil, 0, errGarbled
	}
	return map[*entry]paneFacts{rec: facts}, 0, nil
}

// readMany lists all panes and then captures the agents', which costs tmux far less than a guarded read of each.
// Nothing runs between the commands, so the listing tells whose each capture is, and how long.
func (o *op) readMany(recs []*entry) (panes map[*entry]paneFacts, server int, err error) {
	lines := []command{{"list-panes", "-a", "-F", o.mark + " #{pane_id} #{" + idOption + "} " + paneFormat}}
	for _, rec := range recs {
		lines = append(lines, command{"capture-pane", "-p", "-e", "-t", rec.Pane})
	}
	// A pane that is gone fails the call, and spoils nothing.
	out, err := o.script(append(lines, o.say("done")))
	out, whole := strings.CutSuffix(out, o.mark+" done\n")
	if !whole || !strings.HasPrefix(out, o.mark) {
		return nil, 0, cmp.Or(err, error(errGarbled))
	}
	listed := map[string]paneFacts{}
	owners := map[string]string{}
	for strings.HasPrefix(out, o.mark+" ") {
		var line string
		line, out, _ = strings.Cut(out[len(o.mark+" "):], "\n")
		pane, line, _ := strings.Cut(line, " ")
		owners[pane], line, _ = strings.Cut(line, " ")
		listed[pane], whole = parseFacts(line)
		if !whole {
			return nil, 0, errGarbled
		}
		server = listed[pane].serverPid
	}
	panes = make(map[*entry]paneFacts, len(recs))
	for _, rec := range recs {
		facts := listed[rec.Pane]
		facts.capture, out, whole = cutLines(out, facts.height)
		if !whole {
			return nil, 0, errGarbled
		}
		if owners[rec.Pane] == rec.ID {
			panes[rec] = facts
		}
	}
	if out != "" {
		return nil, 0, errGarbled
	}
	return panes, server, nil
}

func cutLines(text string, n int) (lines, rest string, ok bool) {
	for rest, ok = text, true; ok && n > 0; n-- {
		_, rest, ok = strings.Cut(rest, "\n")
	}
	return text[:len(text)-len(rest)], rest, ok
}

func parseFacts(line string) (f paneFacts, ok bool) {
	numbers := []*int{&f.serverPid, &f.rootPid, &f.width, &f.height, &f.cursorX, &f.cursorY, &f.windowPanes, &f.viewers}
	var flags [4]string
	texts := []*string{
		&flags[0], &flags[1], &flags[2], &flags[3],
		&f.deadStatus, &f.deadSignal, &f.window, &f.tty, &f.tmuxVersion, &f.change, &f.theme, &f.title,
	}
	fields := strings.SplitN(line, "|", len(numbers)+len(texts))
	if len(fields) < len(numbers)+len(texts) {
		return f, false
	}
	for i, number := range numbers {
		var err error
		*number, err = strconv.Atoi(fields[i])
		if err != nil {
			return f, false
		}
	}
	for i, text := range texts {
		*text = fields[len(numbers)+i]
	}
	f.dead = flags[0] == "1"
	f.inputOff = flags[1] == "1"
	f.bracketed = flags[2] == "1"
	f.cursorHidden = flags[3] == "0"
	return f, true
}
