package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/version"
)

const (
	journalFormat = 1
	followPause   = 50 * time.Millisecond
)

type journalFlags struct {
	agents []string
	kinds  []string
	follow bool
	json   bool
}

func newJournal() *cobra.Command {
	var f journalFlags
	cmd := &cobra.Command{
		Use:   "journal [FILE]",
		Short: "Print what really happened in this sandbox, or in a saved journal",
		Example: `  tmuxsim journal
  tmuxsim journal --agent coder --kind submitted,gate --json
  tmuxsim journal --follow`,
		GroupID: groupSteer,
		Args:    cobra.MaximumNArgs(1),
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.agents, "agent", nil, "only the events of these `agents`, by name, pane, window or session")
	flags.StringSliceVar(&f.kinds, "kind", nil, "only events of these `kinds`")
	flags.BoolVarP(&f.follow, "follow", "f", false, "go on printing, until interrupted")
	flags.BoolVar(&f.json, "json", false, "print the journal's own lines")
	return cmd
}

// A journalView prints the wanted events of one journal. It holds none but the launches.
type journalView struct {
	journalFlags
	reader journal.Reader
	// scout reads ahead of it for launches, since what a name stands for depends on all of them.
	scout journal.Reader
	// box is the sandbox whose journal it is, unless it is a saved one.
	box *rig.Sandbox
	// launches are those so far, and named says which agents' names the journal has in any other event.
	launches journal.Launches
	named    map[string]bool
	// wanted are the launches of the wanted agents.
	wanted map[launchKey]bool
	// start is when the run that is being printed began.
	start time.Time
	// events counts all that were read.
	events int
	// secrets has learnt from every event so far.
	secrets redact.Redactor
	// argv is the last event's, and hiddenArgv the same without its secrets. A wait repeats one call.
	argv       []string
	hiddenArgv []string
}

// A launchKey tells launches apart in a file that holds several runs.
type launchKey struct {
	launch string
	agent  string
	pane   string
}

func keyOf(e *journal.Event) launchKey { return launchKey{e.Launch, e.Agent, e.Pane} }

func (f *journalFlags) run(cmd *cobra.Command, args []string) error {
	view, err := f.open(args)
	if err != nil {
		return usageError(err)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	for {
		err := view.printNew()
		switch {
		case errors.Is(err, fs.ErrNotExist) && view.events > 0: // the sandbox has ended
			return nil
		case err != nil && !errors.Is(err, journal.ErrTorn):
			return err
		case err != nil && view.events == 0 && !f.follow:
			return usageError(fmt.Errorf("%s is not a journal: no line of it is an event", view.reader.Path))
		case !f.follow || ctx.Err() != nil:
			return err
		}
		time.Sleep(followPause)
	}
}

func (f *journalFlags) open(args []string) (*journalView, error) {
	for i, kind := range f.kinds {
		info, err := journal.Lookup(kind)
		if err != nil {
			return nil, err
		}
		f.kinds[i] = string(info.Kind)
	}
	v := &journalView{journalFlags: *f, named: map[string]bool{}}
	if len(args) > 0 {
		v.reader.Path = args[0]
	} else {
		dir, err := sandbox.Current()
		if err != nil {
			return nil, err
		}
		v.box, err = rig.Attach(dir.Root)
		if err != nil {
			return nil, err
		}
		v.reader = dir.JournalReader()
	}
	v.scout = v.reader
	v.secrets.LearnEnv(os.Environ())
	return v, checkJournal(v.reader.Path)
}

// checkJournal refuses what cannot be followed, and a `format` in the first line that is newer than this release's.
func checkJournal(name string) error {
	const enough = 1 << 20
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: a journal is a regular file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	var first struct{ Format int }
	_ = json.NewDecoder(io.LimitReader(file, enough)).Decode(&first) // the reader reports a damaged line
	return version.CheckFormat(name, first.Format, journalFormat)
}

func (v *journalView) printNew() error {
	if v.agents != nil {
		if err := v.findAgents(); err != nil {
			return err
		}
	}
	if v.box != nil {
		v.secrets.LearnSeals(v.box.Folder.Seals()...)
	}
	out := bufio.NewWriter(stdout)
	err := v.reader.Each(func(e journal.Event) error { return v.print(out, e) })
	return cmp.Or(out.Flush(), err)
}

// findAgents resolves the names as an assertion does. Unless it follows the journal, an unknown one is an error.
func (v *journalView) findAgents() error {
	err := v.scout.Each(func(e journal.Event) error {
		if e.Kind == journal.Launched {
			v.launches = append(v.launches, e)
		}
		v.named[e.Agent] = true
		return nil
	})
	if err != nil && !errors.Is(err, journal.ErrTorn) { // printing reports that
		return err
	}
	if v.wanted == nil {
		v.wanted = map[launchKey]bool{}
	}
	for _, name := range v.agents {
		found := v.launches.Named(name)
		if found == nil && !v.named[name] && v.box != nil && !v.follow {
			found, _ = v.box.World.Launches(name) // by where it is now
		}
		if found == nil && !v.named[name] && !v.follow {
			return usageError(fmt.Errorf("unknown agent %q%s", name, suggest.Hint(name, v.launches.Names())))
		}
		for i := range found {
			v.wanted[keyOf(&found[i])] = true
		}
	}
	return nil
}

func (v *journalView) print(out io.Writer, e journal.Event) (err error) {
	v.events++
	if v.start.IsZero() || e.Seq == 1 {
		v.start = e.Time
	}
	// An event that is not printed may still assign a secret that a later one shows.
	if !slices.Equal(e.Argv, v.argv) {
		v.argv = e.Argv
		v.hiddenArgv = v.secrets.SecretArgs(e.Argv)
	}
	secrets.LearnText(&v.secrets, e)
	if v.agents != nil && !v.isWanted(&e) || v.kinds != nil && !slices.Contains(v.kinds, string(e.Kind)) {
		return nil
	}
	e = secrets.Texts(&v.secrets, e)
	e.Argv = v.hiddenArgv
	if v.json {
		_, err = out.Write(e.Line())
		return err
	}
	seconds := e.Time.Sub(v.start).Seconds()
	_, err = fmt.Fprintf(out, "%8.3f  %-12s %s\n", seconds, strings.ToValidUTF8(e.Who(), "?"), e.Summary(120))
	return err
}

func (v *journalView) isWanted(e *journal.Event) bool {
	// A launch may have been journaled since the scout looked.
	if e.Kind == journal.Launched && v.follow && !v.launches.Hold(e) {
		_ = v.findAgents() // the next round reports it
	}
	return v.wanted[keyOf(e)] || e.Agent != "" && slices.Contains(v.agents, e.Agent)
}
