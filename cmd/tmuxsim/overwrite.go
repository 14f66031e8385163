package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
)

// checkNames refuses output flags that name a scenario, as `--junit *.txtar` does once a shell has filled it in.
func (o *outputs) checkNames() error {
	var errs []error
	for _, output := range []struct {
		flag string
		path string
	}{{"junit", o.junit}, {"journal", o.journal}, {"report", o.report}} {
		if rig.HasSuffix(output.path) || rig.IsScenario(output.path) {
			errs = append(errs, fmt.Errorf("--%s would write over the scenario %s; give it a name of its own",
				output.flag, output.path))
		}
	}
	return errors.Join(append(errs, checkFolder("report", o.report))...)
}

// checkFolder refuses a file in the place of an output's folder, before the work that would be lost.
func checkFolder(flag, path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("--%s: %s is not a folder", flag, path)
	}
	return nil
}

// checkSave lets --save replace only a file that it wrote, and that nobody has added to.
func checkSave(file string) error {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // there is nothing to lose
	}
	text, err := os.ReadFile(file)
	if err != nil || isAsSaved(text) {
		return err
	}
	return fmt.Errorf("--save would write over %s, which is not as it wrote it; remove that, or give another name", file)
}

// writeScenario writes a new scenario. If another has its name, it takes NAME-2, NAME-3 or the next that is free.
func writeScenario(file string, text []byte) (written string, err error) {
	stem := strings.TrimSuffix(file, rig.Suffix)
	for number := 2; ; number++ {
		old, err := os.ReadFile(file)
		if err != nil || bytes.Equal(old, text) {
			return file, outfile.Write(file, text)
		}
		file = fmt.Sprintf("%s-%d%s", stem, number, rig.Suffix)
	}
}
