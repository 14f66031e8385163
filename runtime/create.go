package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// createTries bounds the races with a server that is exiting, and with a team's last agent leaving.
const createTries = 5

// createPane creates first and handles the duplicate, because asking first would race.
// The options ride in the same call, or a program that exits at once would take its pane along.
func (o *op) createPane(words []string) (err error) {
	rec := o.rec
	joining := false
	for range createTries {
		var out string
		out, err = o.tmux(nil, o.creation(words, joining)...)
		o.acted = o.host.Now()
		// A hook of the user's may print too.
		before, _, printed := strings.Cut(out, " "+o.mark+"\n")
		if pane := before[strings.LastIndexByte(before, '\n')+1:]; printed && isPaneID(pane) {
			if !strings.HasSuffix(out, o.mark+" done\n") {
				return o.claim(rec, pane)
			}
			rec.Pane = pane
			return nil
		}
		switch {
		case rec.Spec.Team != "" && says(err, "duplicate session"):
			joining = true
		case joining && (noServer(err) || says(err, "can't find", serverEmpty)), says(err, serverExiting):
			o.host.Took(host.CreateRetried)
			joining = false
			if !o.pause() || o.began() {
				return err
			}
		default:
			return cmp.Or(err, error(errGarbled))
		}
	}
	return fmt.Errorf("after %d tries: %w", createTries, err)
}

// creation makes a session, or a window at the end of the team's, and marks its pane.
func (o *op) creation(words []string, joining bool) []command {
	rec := o.rec
	session := cmp.Or(rec.Spec.Team, rec.Name)
	cols, rows := rec.Spec.size()
	target := "=" + session + ":"
	create := command{"new-session", "-s", session, "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows)}
	sessionOptions := []command{
		{"set-option", "-t", target, "destroy-unattached", "off"},
		{"set-option", "-t", target, "mouse", "on"},
	}
	if joining {
		target += "{end}"
		create = command{"new-window", "-a", "-t", target}
		sessionOptions = nil
	}
	create = slices.Concat(create, command{"-d", "-n", rec.Name, "-P", "-F", "#{pane_id} " + o.mark, "--"}, words)
	return slices.Concat([]command{create}, sessionOptions, o.marking(rec, target))
}

// marking sets the options of an agent's pane, and prints whether that is the pane at target. A hook of
// the user's may run after any command and select another pane, so each command checks for itself.
func (o *op) marking(rec *entry, target string) []command {
	options := append([]command{
		holdOpen(target),
		{"set-option", "-p", "-t", target, "synchronize-panes", "off"},
	}, o.currentTheme().commands(target)...)
	var commands []command
	for _, option := range options {
		commands = append(commands, command{"if-shell", "-F", "-t", target, runsLaunch(rec), quoted(option)})
	}
	mark := command{"set-option", "-p", "-t", target, idOption, rec.ID}
	return append(commands, o.guarded(target, runsLaunch(rec), []command{mark}))
}

// runsLaunch is a condition that holds only for the pane that was made to run the record's launch.
func runsLaunch(rec *entry) string { return "#{m:*" + rec.Launch + "*,#{pane_start_command}}" }

// claim marks a pane by its id, after a hook of the user's got in the way of doing so by its place.
func (o *op) claim(rec *entry, pane string) error {
	if _, err := o.verdict(o.tmux(nil, o.marking(rec, pane)...)); err != nil {
		return err
	}
	rec.Pane = pane
	return nil
}

// locate finds the panes of agents whose spawn never heard back from tmux.
func (o *op) locate(recs []*entry) error {
	lost := slices.DeleteFunc(slices.Clone(recs), func(rec *entry) bool { return rec.Pane != "" })
	if len(lost) == 0 {
		return nil
	}
	const format = "#{pane_id} #{?" + idOption + ",#{" + idOption + "},#{pane_start_command}}"
	listing, err := o.verdict(o.tmux(nil, command{"list-panes", "-a", "-F", format}, o.say("done")))
	if err != nil {
		return err
	}
	for line := range strings.Lines(listing) {
		pane, owner, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		for _, rec := range lost {
			switch {
			case !isPaneID(pane):
			case owner == rec.ID:
				o.host.Took(host.PaneLocated)
				rec.Pane = pane
			case strings.Contains(owner, rec.Launch):
				if err := o.claim(rec, pane); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func holdOpen(target string) command {
	return command{"set-option", "-p", "-t", target, "remain-on-exit", "on"}
}

// resize leaves the window free to follow a viewer who attaches later.
func resize(pane string, cols, rows int) []command {
	return []command{
		{"resize-window", "-t", pane, "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows)},
		{"set-option", "-w", "-u", "-t", pane, "window-size"},
	}
}
