// Package orchestrator is a small orchestrator on tmuxsim's runtime. Its tests show the harness.
package orchestrator

import (
	"context"
	"errors"
	"fmt"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// Work gives an agent its tasks one after another, and closes it. If the engine
// dies during a task, that task gets one more try on a new engine.
func Work(ctx context.Context, r *runtime.Runtime, name string, spec runtime.Spec, tasks ...string) (err error) {
	agent, err := r.Spawn(ctx, name, spec)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, agent.Close(ctx)) }()
	for _, task := range tasks {
		err := do(ctx, agent, task)
		if errors.Is(err, runtime.ErrExited) {
			err = agent.Respawn(ctx, spec)
			if err == nil {
				err = do(ctx, agent, task)
			}
		}
		if err != nil {
			return fmt.Errorf("task %q: %w", task, err)
		}
	}
	return nil
}

func do(ctx context.Context, agent *runtime.Agent, task string) error {
	if _, err := agent.Send(ctx, runtime.Message{Text: task}); err != nil {
		return err
	}
	_, err := agent.Await(ctx, runtime.Done)
	return err
}
