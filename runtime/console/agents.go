package console

import "context"

// Agents are programs that run elsewhere, and that a client can attach to.
type Agents interface {
	List(ctx context.Context) ([]Agent, error)
	// Attach returns the client to run for one viewer, or ErrNotFound.
	Attach(ctx context.Context, name string, readOnly bool) (Spec, error)
}

// An Agent is one entry of the page's list.
type Agent struct {
	Name   string `json:"name"`
	Engine string `json:"engine"`
	State  string `json:"state"`
}
