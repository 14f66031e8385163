package disk

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

// A listing is a line of list-panes.
type listing struct {
	name  string // of the pane's tape
	place tape.Place
	pid   int
	cols  int
	rows  int
	exit  *tape.Change // if it is dead
}

// listingFormat has the fields with no space first. A session's name holds no colon.
const listingFormat = "#{pid} #{start_time} #{pane_pid} #{pane_width} #{pane_height} #{window_index} #{pane_index} " +
	"#{window_active} #{pane_active} #{automatic-rename} #{pane_dead} #{pane_dead_status} #{pane_dead_signal} " +
	"#{version} #{session_id} #{window_id} #{pane_id} #{pane_mode} #{session_name}:#{window_name}"

func parseListing(line, socket string) (l listing, ok bool) {
	fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", strings.Count(listingFormat, " ")+1)
	if len(fields) <= strings.Count(listingFormat, " ") {
		return l, false
	}
	value := func(variable string) string {
		return fields[slices.Index(strings.Split(listingFormat, " "), "#{"+variable+"}")]
	}
	number := func(variable string) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(value(variable), "%")) // an empty field is 0
		return n
	}
	l = listing{
		name: tape.PaneName(number("pid"), time.Unix(int64(number("start_time")), 0), number("pane_id")),
		pid:  number("pane_pid"),
		cols: number("pane_width"),
		rows: number("pane_height"),
		place: tape.Place{
			Socket:       socket,
			Sampled:      true,
			Version:      value("version"),
			SessionID:    value("session_id"),
			WindowID:     value("window_id"),
			WindowIndex:  number("window_index"),
			PaneID:       value("pane_id"),
			PaneIndex:    number("pane_index"),
			Mode:         value("pane_mode"),
			WindowNamed:  number("automatic-rename") == 0,
			WindowActive: number("window_active") == 1,
			PaneActive:   number("pane_active") == 1,
		},
	}
	l.place.Session, l.place.Window, _ = strings.Cut(fields[len(fields)-1], ":")
	if cmp.Or(value("pane_dead_status"), value("pane_dead_signal")) != "" && number("pane_dead") == 1 {
		l.exit = &tape.Change{Kind: tape.Exited, Status: number("pane_dead_status"), Signal: number("pane_dead_signal")}
	}
	return l, true
}

// captureOf is the commands that print a heading with a pane's measures, and then its rows.
func captureOf(pane string) []string {
	const heading = "#{pane_width} #{pane_height} #{cursor_x} #{cursor_y} #{cursor_flag} #{history_size}"
	return []string{
		"display-message", "-p", "-t", pane, heading, ";",
		"capture-pane", "-p", "-e", "-N", "-S", strconv.Itoa(-tape.Context), "-t", pane, ";",
	}
}

// parseCaptures reads what those commands printed, up to a pane that has gone meanwhile.
func parseCaptures(answer string) (samples []tape.Change) {
	for lines := strings.Split(answer, "\n"); ; {
		sample := tape.Change{Kind: tape.Sample}
		var x, y, visible, history int
		_, err := fmt.Sscan(lines[0], &sample.Cols, &sample.Rows, &x, &y, &visible, &history)
		end := 1 + min(history, tape.Context) + sample.Rows
		if err != nil || end >= len(lines) {
			return samples
		}
		sample.Output = fmt.Appendf(nil, "%s\x1b[m\x1b[%d;%dH", strings.Join(lines[1:end], "\r\n"), y+1, x+1)
		if visible == 0 {
			sample.Output = append(sample.Output, "\x1b[?25l"...)
		}
		samples = append(samples, sample)
		lines = lines[end:]
	}
}
