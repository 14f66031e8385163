package fakeengines

import "cmp"

// Dialogs lists the names of its gates, and then of its other dialogs.
func (f *Fake) Dialogs() []string { return f.program.DialogNames() }

// States lists the names that its `state` events can have.
func (f *Fake) States() []string {
	states := []string{
		"starting", "ready", "draft", "busy", "blocked", "approval", "question", "suspended", "exiting", "gate:unknown",
	}
	for _, name := range f.Dialogs() {
		states = append(states, cmp.Or(f.program.Dialog(name).State, "gate:"+name))
	}
	return states
}
