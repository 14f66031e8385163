package bridge

import (
	"context"
	"fmt"
	"regexp"
	"strconv"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web/viewer"
)

func (b *bridge) join(ctx context.Context, args []string) error {
	v, err := viewer.Dial(ctx, b.server.URL+"/terminals/main?token="+token, nil)
	if err != nil {
		return err
	}
	if old := b.viewers[args[0]]; old != nil {
		old.Close()
	}
	b.viewers[args[0]] = v
	return nil
}

// onViewer makes a verb whose first argument names a viewer.
func onViewer(
	run func(context.Context, *viewer.Viewer, []string) error,
) func(*bridge, context.Context, []string) error {
	return func(b *bridge, ctx context.Context, args []string) error {
		v := b.viewers[args[0]]
		if v == nil {
			return fmt.Errorf("no viewer %s has joined", args[0])
		}
		return run(context.WithoutCancel(ctx), v, args[1:]) // a viewer has its own limit, on silence
	}
}

func typeText(ctx context.Context, v *viewer.Viewer, args []string) error {
	text, err := unescape(args[0])
	if err != nil {
		return err
	}
	return v.Type(ctx, text)
}

func shows(ctx context.Context, v *viewer.Viewer, args []string) error {
	pattern, err := regexp.Compile("(?m)" + args[0])
	if err != nil {
		return err
	}
	return v.Until(ctx, func() bool {
		return pattern.Match(v.Screen.Capture(nil, screen.CaptureOptions{Start: screen.FirstRow, End: screen.LastRow}))
	})
}

func resynced(ctx context.Context, v *viewer.Viewer, _ []string) error {
	return v.Until(ctx, func() bool { return v.Resyncs > 0 })
}

func (b *bridge) exited(ctx context.Context, args []string) error {
	return onViewer(func(ctx context.Context, v *viewer.Viewer, args []string) error {
		switch err := v.Until(ctx, v.Exited); {
		case err != nil:
			return err
		case strconv.Itoa(*v.Status) != args[0]:
			return fmt.Errorf("the status is %d", *v.Status)
		case v.Screen.Text() != b.session.Screen():
			return fmt.Errorf("the viewer shows:\n%s\nbut the session shows:\n%s", v.Screen.Text(), b.session.Screen())
		}
		return nil
	})(b, ctx, args)
}
