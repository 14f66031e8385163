package main

import (
	"fmt"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
)

// liveEngines supplies the live backend's engines.
func liveEngines(d *sandbox.Dir) (world.Engines, error) {
	warnOfNetwork()
	return live.New(d)
}

var warnOfNetwork = sync.OnceFunc(func() {
	if err := live.Isolation(); err != nil {
		fmt.Fprintf(os.Stderr,
			"tmuxsim: the real engines cannot be cut off from the network (%v); they have only dummy keys\n",
			err)
	}
})

// newLiveEngine is what an engine's name runs in a live sandbox.
func newLiveEngine() *cobra.Command {
	return &cobra.Command{
		Use:                live.Command,
		Hidden:             true,
		DisableFlagParsing: true,
		RunE: func(_ *cobra.Command, args []string) error {
			status, err := live.Launch(args)
			if err != nil {
				status = exitOwnFailure
			}
			return exitError{status, err}
		},
	}
}

// newLiveNetwork is what `exec` starts its command through on the live backend.
func newLiveNetwork() *cobra.Command {
	return &cobra.Command{
		Use:                live.ShareCommand,
		Hidden:             true,
		DisableFlagParsing: true,
		RunE:               func(_ *cobra.Command, args []string) error { return ownFailure(live.EnterShared(args)) },
	}
}
