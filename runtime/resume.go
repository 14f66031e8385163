package runtime

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// planResume picks the words that carry a conversation on. With a built-in profile they always name it.
func (o *op) planResume(line *commandLine, rec *entry, spec Spec, p *profile.Profile) error {
	launch := p.Launch
	usesTemplate := line.template != nil
	if rec.Engine != p.Name {
		rec.Session = conversation.Ref{}
	} else if rec.Session.ID == "" && rec.Home == "" && len(rec.Spec.Argv) == 0 && usesTemplate &&
		(namesConversation(launch.Command) || launch.Resume != nil && p.Record.Source == "") {
		// The entry is from before records were read, or the profile resumes by the agent's name.
		rec.Session.ID = rec.Conversation
	}
	switch {
	case spec.Session != "":
		rec.Session = conversation.Ref{ID: spec.Session}
		rec.Begun = true
	case rec.Session.ID != "" && (usesTemplate && launch.Resume != nil || launch.SessionArgs != nil):
	case launch.ResumeArgs != nil:
		line.resume = launch.ResumeArgs
		if mentions(line.template, "{uuid}") {
			line.template = line.template[:1] // a new id would contradict the resuming
		}
		rec.Conversation = uuid(o.host.Random())
		rec.Session = conversation.Ref{}
		return nil
	case rec.Begun || rec.Turn != nil:
		return o.failed(ErrNoSession, "which conversation the agent has is not known, and the latest could be "+
			"another's: give its id, or start afresh")
	}
	// An agent that has no conversation yet asks for one that does not exist, and the engine says so.
	rec.Conversation = cmp.Or(rec.Session.ID, uuid(o.host.Random()))
	switch {
	case usesTemplate && launch.Resume != nil && (spec.Session == "" || mentions(launch.Resume, "{uuid}")):
		line.template = launch.Resume
	case launch.SessionArgs != nil:
		line.resume = launch.SessionArgs
	default:
		return o.failed(ErrInvalid, "the profile %s has no way to resume this command", p.Name)
	}
	return nil
}

// A memento is all that stays of a closed agent: what a later spawn of its name needs to resume it.
type memento struct {
	Engine  string           `json:"engine"`
	Session conversation.Ref `json:"session,omitzero"`
}

func (r *Runtime) mementoPath(name string) string { return filepath.Join(r.stateDir, name+".last") }

// hasConversed reports whether the agent has had a prompt, from the runtime or from a person.
func (o *op) hasConversed(rec *entry) bool {
	_, _, unrecorded := o.host.ReadPart(rec.Session.Path, 0, 0)
	return rec.Begun || rec.Turn != nil || rec.Session.Path != "" && unrecorded == nil
}

// retire forgets an agent that has ended, but for its conversation.
func (o *op) retire() error {
	// That of an earlier agent of this name must not pass for this one's.
	if err := o.host.RemoveAll(o.mementoPath(o.name)); err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	if o.hasConversed(o.rec) {
		data, _ := json.Marshal(memento{Engine: o.rec.Engine, Session: o.rec.Session})
		// A full disk must not keep an agent alive. A resume then finds no conversation, and says so.
		_ = o.host.WriteFile(o.mementoPath(o.name), data)
	}
	return o.forget()
}

// recall gives a new entry the conversation of the last agent of its name.
func (o *op) recall(rec *entry) error {
	lost, err := o.load(o.name, nil)
	if err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	if lost != nil { // its pane may be gone, as after a restart of the machine
		rec.Engine = lost.Engine
		rec.Session = lost.Session
		rec.Begun = o.hasConversed(lost)
		return nil
	}
	data, err := o.host.ReadFile(o.mementoPath(o.name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var last memento
	if err := cmp.Or(err, json.Unmarshal(data, &last)); err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	rec.Engine = last.Engine
	rec.Session = last.Session
	rec.Begun = true
	return nil
}
