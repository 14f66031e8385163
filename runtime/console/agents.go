package console

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// An agent is one entry of the page's list.
type agent struct {
	Name   string `json:"name"`
	Engine string `json:"engine"`
	State  string `json:"state"`
}

func listAgents(ctx context.Context, r *runtime.Runtime) ([]agent, error) {
	agents := []agent{}
	if r == nil {
		return agents, nil
	}
	statuses, err := r.List(ctx)
	for _, s := range statuses {
		agents = append(agents, agent{s.Name, s.Engine, s.String()})
	}
	return agents, err
}

// attachSpec returns a tmux client that shows an agent. It starts at the size
// of the agent's window, so that only a viewer's own resize changes that.
func attachSpec(ctx context.Context, r *runtime.Runtime, name string, readOnly bool) (Spec, error) {
	var argv []string
	a, err := r.Agent(ctx, name)
	if err == nil {
		argv, err = a.AttachCommand(ctx)
	}
	if errors.Is(err, runtime.ErrGone) || errors.Is(err, runtime.ErrInvalid) {
		return Spec{}, fmt.Errorf("%w: %w", ErrNotFound, err)
	} else if err != nil {
		return Spec{}, err
	}
	// The command ends in a verb, -t and the pane. Inside tmux, its verb would move this process's own client.
	tmux := argv[:len(argv)-3]
	target := argv[len(argv)-2:]
	spec := Spec{Argv: slices.Concat(tmux, []string{"attach-session", "-E"}, target)}
	if readOnly {
		spec.Argv = append(spec.Argv, "-r")
	}

	ask := slices.Concat(tmux, []string{"display-message", "-p"}, target,
		[]string{"#{window_width} #{window_height} #{status}"})
	out, err := exec.CommandContext(ctx, ask[0], ask[1:]...).Output()
	var status string
	if err == nil {
		_, err = fmt.Sscan(string(out), &spec.Cols, &spec.Rows, &status)
	}
	if err != nil {
		return Spec{}, fmt.Errorf("reading the size of %s: %w", name, err)
	}
	statusRows, _ := strconv.Atoi(status) // off, on, or from 2 to 5
	if status == "on" {
		statusRows = 1
	}
	spec.Cols = min(spec.Cols, maxCols)
	spec.Rows = min(spec.Rows+statusRows, maxRows)
	return spec, nil
}
