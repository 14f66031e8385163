package server

import (
	"fmt"
	"strings"
	"time"
)

// An alert is a set of the things that a window can be watched for.
type alert uint8

const (
	alertActivity alert = 1 << iota
	alertBell
	alertSilence
)

// alertKinds is in the order of the alerts, and of their marks in window_flags.
var alertKinds = [...]struct {
	name string
	mark string
}{{"activity", "#"}, {"bell", "!"}, {"silence", "~"}}

func (a alert) String() (marks string) {
	for i, kind := range alertKinds {
		if a&(1<<i) != 0 {
			marks += kind.mark
		}
	}
	return marks
}

// touch notes activity in the window.
func (w *window) touch() {
	w.activity = w.srv.sys.Now()
	w.used = w.srv.tick()
	w.alerts |= alertActivity
	w.watchSilence()
}

func (w *window) watchSilence() {
	stop(&w.cancelSilence)
	if seconds := w.opts.Number("monitor-silence"); seconds > 0 {
		w.cancelSilence = w.srv.after(time.Duration(seconds)*time.Second, func() {
			w.alerts |= alertSilence
			w.watchSilence()
		})
	}
}

func (w *window) clearAlerts() {
	w.alerts = 0
	for _, l := range w.links {
		l.alerts = 0
	}
}

func (w *window) raiseAlerts() {
	pending := w.alerts
	w.alerts = 0
	if pending&alertBell != 0 && w.opts.On("monitor-bell") {
		w.raise(alertBell, "bell")
	}
	if pending&alertActivity != 0 && w.opts.On("monitor-activity") {
		w.raise(alertActivity, "activity")
	}
	if pending&alertSilence != 0 {
		w.raise(alertSilence, "silence")
	}
}

func (w *window) raise(a alert, name string) {
	for _, l := range w.links {
		s := l.session
		isCurrent := l.session.current == l
		if l.alerts&a != 0 && a != alertBell {
			continue
		}
		if !isCurrent || s.attached() == 0 {
			l.alerts |= a
		}
		if action := s.opts.Text(name + "-action"); action == "none" || action == "current" && !isCurrent ||
			action == "other" && isCurrent {
			continue
		}
		w.srv.post(event{name: "alert-" + name, about: l.target(), session: s, window: w})
		where := fmt.Sprintf("window %d", l.index)
		if isCurrent {
			where = "current window"
		}
		for _, c := range s.clients() {
			if visual := s.opts.Text("visual-" + name); !c.control {
				if visual != "on" {
					c.write("\a")
				}
				if visual != "off" {
					c.showMessage(strings.ToUpper(name[:1])+name[1:]+" in "+where, defaultDelay)
				}
			}
		}
	}
}
