package runtime

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

const (
	registryFormat = 1
	recordSuffix   = ".json"
)

// An entry is an agent's file in the registry. It is written before each
// change that it describes, so a crash never leaves something that no entry knows of.
type entry struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	ID     string `json:"id"` // also set on the pane
	Spec   Spec   `json:"spec"`
	// Secrets has the names of Spec.Secrets, whose values are never stored.
	Secrets []string `json:"secrets,omitempty"`
	// FromFile has the names that Spec.EnvFile held.
	FromFile []string `json:"from_file,omitempty"`
	// Seals find the values of both, and of variables whose names look secret, in text from the pane.
	Seals []redact.Seal `json:"seals,omitempty"`

	Engine  string `json:"engine"`
	Profile string `json:"profile,omitempty"` // the text of one that is not built in

	Conversation string           `json:"conversation"`       // what {uuid} stood for in the command
	Session      conversation.Ref `json:"session,omitzero"`   // the engine's current conversation, if that is known
	Begun        bool             `json:"begun,omitempty"`    // it has had a prompt
	Resumed      bool             `json:"resumed,omitempty"`  // it is older than this launch
	Home         string           `json:"home,omitempty"`     // the folder of the engine's record
	RealDir      string           `json:"real_dir,omitempty"` // Spec.Dir with no symbolic link, as the engine sees it
	// Recordless says that a prompt's row was waited for in vain, so the next is not.
	Recordless bool `json:"recordless,omitempty"`

	Pane   string  `json:"pane,omitempty"`  // empty until tmux has answered
	Server proc.ID `json:"server,omitzero"` // tmux's

	Launch  string    `json:"launch"` // also in the environment of all that this launch starts
	Started time.Time `json:"started"`
	Program string    `json:"program,omitempty"` // the file that was to be executed, with no symbolic link in its path
	Process proc.ID   `json:"process,omitzero"`  // what was executed
	Wrapped bool      `json:"wrapped,omitempty"` // that is a wrapper of the caller's, not the engine
	Behind  proc.ID   `json:"behind,omitzero"`   // the engine, once it was seen behind the wrapper
	Doomed  []proc.ID `json:"doomed,omitempty"`  // what a close or respawn set out to end
	Turn    *turn     `json:"turn,omitempty"`    // what the last Send began

	stored []byte // what it was read from
}

// engine returns the engine's own process, as far as that is known.
func (rec *entry) engine() proc.ID {
	if rec.Behind.Pid != 0 {
		return rec.Behind
	}
	return rec.Process
}

func (r *Runtime) recordPath(name string) string {
	return filepath.Join(r.stateDir, name+recordSuffix)
}

func (r *Runtime) lockPath(name string) string { return filepath.Join(r.stateDir, name+".lock") }

func (r *Runtime) launchPath(rec *entry) string {
	if r.caller.LaunchDir != "" {
		return r.caller.LaunchDir + "/" + rec.Launch
	}
	return filepath.Join(r.stateDir, rec.Launch)
}

// load returns nil if there is no such agent, and known itself if its file has not changed.
func (r *Runtime) load(name string, known *entry) (*entry, error) {
	path := r.recordPath(name)
	data, err := r.host.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil || known != nil && bytes.Equal(data, known.stored) {
		return known, err
	}
	rec := &entry{stored: data}
	err = json.Unmarshal(data, rec)
	switch {
	case rec.Format > registryFormat:
		return nil, fmt.Errorf("%s: written in format %d by a newer release; this one reads format %d",
			path, rec.Format, registryFormat)
	case err != nil:
		return nil, fmt.Errorf("%s: damaged: %w", path, err)
	case !isHex(rec.ID) || !isHex(rec.Launch) || rec.Pane != "" && !isPaneID(rec.Pane):
		return nil, fmt.Errorf("%s: damaged: its id, launch or pane is malformed", path)
	case rec.Name != name:
		return nil, fmt.Errorf("%s: belongs to the agent %q, and this file system cannot tell the two names apart",
			path, rec.Name)
	}
	return rec, nil
}

// names lists the registry, in order.
func (r *Runtime) names() ([]string, error) {
	files, err := r.host.ReadDir(r.stateDir)
	var names []string
	for _, file := range files {
		if name, ok := strings.CutSuffix(file, recordSuffix); ok && checkName("agent", name) == nil {
			names = append(names, name)
		}
	}
	return names, err
}

// save needs the agent's lock.
func (o *op) save() error {
	data, err := json.Marshal(o.rec)
	data = append(data, '\n')
	if err == nil {
		err = o.host.WriteFile(o.recordPath(o.name), data)
	}
	if err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	o.rec.stored = data
	return nil
}

// forget removes all files of the agent, its record last.
func (o *op) forget() error {
	o.keepSecrets(o.rec.ID, nil)
	err := o.host.DiscardLaunch(o.launchPath(o.rec))
	if err == nil {
		err = o.host.RemoveAll(o.recordPath(o.name))
	}
	if err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	return nil
}

func isHex(s string) bool { return s != "" && strings.Trim(s, "0123456789abcdef") == "" }

// isPaneID is what keeps an empty or wildcard target from ever reaching tmux.
func isPaneID(s string) bool {
	return len(s) > 1 && s[0] == '%' && strings.Trim(s[1:], "0123456789") == ""
}
