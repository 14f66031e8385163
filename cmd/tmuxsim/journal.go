package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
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

	start   time.Time
	matched map[string]bool // launches of the wanted agents
}

func newJournal() *cobra.Command {
	f := journalFlags{matched: map[string]bool{}}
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
	cmd.Flags().StringSliceVar(&f.agents, "agent", nil,
		"only the events of these `agents`, by name, pane, window or session")
	cmd.Flags().StringSliceVar(&f.kinds, "kind", nil, "only events of these `kinds`")
	cmd.Flags().BoolVarP(&f.follow, "follow", "f", false, "go on printing, until interrupted")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the journal's own lines")
	return cmd
}

func (f *journalFlags) run(cmd *cobra.Command, args []string) error {
	for i, kind := range f.kinds {
		info, err := journal.Lookup(kind)
		f.kinds[i] = string(info.Kind)
		if err != nil {
			return usageError(err)
		}
	}
	if len(args) == 0 {
		dir, err := sandbox.Current()
		if err != nil {
			return usageError(err)
		}
		args = []string{dir.Journal()}
	}
	if err := checkJournal(args[0]); err != nil {
		return usageError(err)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	reader := &journal.Reader{Path: args[0]}
	for first := true; ; first = false {
		events, err := reader.Next()
		for _, e := range events {
			if err := f.print(e); err != nil {
				return err
			}
		}
		switch {
		case errors.Is(err, journal.ErrTorn) && first && len(events) == 0 && !f.follow:
			return usageError(fmt.Errorf("%s is not a journal: no line of it is an event", reader.Path))
		case errors.Is(err, journal.ErrTorn):
			fmt.Fprintln(os.Stderr, "tmuxsim:", err)
		case errors.Is(err, fs.ErrNotExist) && !first: // the sandbox has ended
			return nil
		case err != nil:
			return usageError(err)
		}
		if !f.follow || ctx.Err() != nil {
			return nil
		}
		time.Sleep(followPause)
	}
}

// checkJournal refuses what cannot be followed, and a `format` in the first line that is newer than this release's.
func checkJournal(name string) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: a journal is a regular file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	var first struct{ Format int }
	_ = json.NewDecoder(file).Decode(&first) // the reader reports a damaged line
	return version.CheckFormat(name, first.Format, journalFormat)
}

func (f *journalFlags) print(e journal.Event) (err error) {
	if f.start.IsZero() || e.Seq == 1 {
		f.start = e.Time
	}
	named := slices.ContainsFunc([]string{e.Agent, e.Pane, e.Window, e.Session, e.Engine},
		func(name string) bool { return slices.Contains(f.agents, name) })
	if named && e.Launch != "" {
		f.matched[e.Launch] = true
	}
	switch {
	case f.agents != nil && !named && !f.matched[e.Launch], f.kinds != nil && !slices.Contains(f.kinds, string(e.Kind)):
	case f.json:
		_, err = os.Stdout.Write(e.Line())
	default:
		_, err = fmt.Printf("%8.3f  %-12s %s\n",
			e.Time.Sub(f.start).Seconds(), strings.ToValidUTF8(e.Who(), "?"), e.Summary(120))
	}
	return err
}
