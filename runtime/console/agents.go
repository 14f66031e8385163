package console

import (
	"context"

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
		agents = append(agents, agent{Name: s.Name, Engine: s.Engine, State: s.String()})
	}
	return agents, err
}
