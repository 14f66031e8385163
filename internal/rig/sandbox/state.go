package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const (
	faultsFile  = "faults.json"
	enginesFile = "engines.json"
	// wholeFile exists while the journal has every event. Even a full disk lets it be removed.
	wholeFile = "journal.whole"
)

// update changes a JSON file that many processes share.
func update[T any](path string, change func(*T)) error {
	return lockedfile.Transform(path, func(data []byte) ([]byte, error) {
		var value T
		if len(data) > 0 {
			if err := json.Unmarshal(data, &value); err != nil {
				return nil, err
			}
		}
		change(&value)
		return json.Marshal(value)
	})
}

func read[T any](path string) (value T, err error) {
	data, err := lockedfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return value, nil
	} else if err != nil {
		return value, err
	}
	return value, json.Unmarshal(data, &value)
}

// LaunchFile is where one launch of an engine keeps something: "drained" or "screen".
func (d *Dir) LaunchFile(launch, kind string) string { return d.Path("libexec", launch+"."+kind) }

// AppendJSON adds one line to a file.
func AppendJSON(path string, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(append(line, '\n'))
	return errors.Join(err, f.Close())
}

// ReadJSON returns the whole lines of a file that AppendJSON wrote, if it exists.
func ReadJSON[T any](path string) (values []T) {
	data, _ := os.ReadFile(path)
	for line := range bytes.Lines(data) {
		var value T
		if bytes.HasSuffix(line, []byte{'\n'}) && json.Unmarshal(line, &value) == nil {
			values = append(values, value)
		}
	}
	return values
}

// Note adds an event to the journal.
func (d *Dir) Note(e journal.Event) error {
	var err error
	if e.Kind == journal.Launched {
		err = d.noteTenant(e)
	}
	err = errors.Join(err, journal.Append(d.Journal(), e))
	if err != nil {
		_ = os.Remove(d.Path(wholeFile))
	}
	return err
}

// CheckJournal fails if the journal may lack an event, since its writer's caller can ignore an error.
func (d *Dir) CheckJournal() error {
	if _, err := os.Lstat(d.Path(wholeFile)); err != nil {
		return fmt.Errorf("an event could not be added to %s; is the disk full?", d.Journal())
	}
	return nil
}
