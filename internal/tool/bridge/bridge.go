// Package bridge gives scenarios the commands that test the web terminal:
// a real bridge on a loopback port, a program that prints what the script says,
// and viewers. They are here, not in the harness, because they link net.
package bridge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/web/viewer"
	"github.com/tmuxsim/tmuxsim/runtime/console"
)

const (
	token   = "right"
	timeout = time.Minute
)

// A bridge is what one script has set up.
type bridge struct {
	server  *httptest.Server
	service *console.Service
	session *console.Session
	program *program
	viewers map[string]*viewer.Viewer
}

func start(args []string) (*bridge, error) {
	b := &bridge{program: newProgram(), viewers: map[string]*viewer.Viewer{}}
	config := console.Config{
		Spawner:     func(console.Spec) (console.Process, error) { return b.program, nil },
		IdleTimeout: -1,
	}
	handlerConfig := console.HandlerConfig{Token: token}
	for _, arg := range args {
		var err error
		switch key, value, _ := strings.Cut(arg, "="); key {
		case "buffer":
			config.BufferSize, err = strconv.Atoi(value)
		case "peer-timeout":
			handlerConfig.PeerTimeout, err = time.ParseDuration(value)
		case "allow-origin":
			handlerConfig.AllowOrigins = append(handlerConfig.AllowOrigins, value)
		default:
			err = errors.New("the settings are buffer, peer-timeout and allow-origin")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, err)
		}
	}
	var err error
	b.service, err = console.New(config)
	if err != nil {
		return nil, err
	}
	handler, err := console.NewHandler(b.service, handlerConfig)
	if err != nil {
		return nil, err
	}
	b.session, err = b.service.Start("main", console.Spec{Argv: []string{"scripted"}})
	if err != nil {
		return nil, err
	}
	b.server = httptest.NewServer(handler)
	return b, nil
}

func (b *bridge) close() {
	for _, v := range b.viewers {
		v.Close()
	}
	_ = b.service.Close() // the scripted program always ends
	b.server.Close()
}

// A Verb is one thing that the bridge command does.
type Verb struct {
	Usage   string
	Summary string
	run     func(b *bridge, ctx context.Context, args []string) error
}

// Verbs lists what may follow the word bridge. TEXT may hold Go's escapes, such as \x1b.
var Verbs = []Verb{
	{"start [KEY=VALUE...]", "Starts a bridge with one session. The keys are buffer, peer-timeout and allow-origin.", nil},
	{"print TEXT", "The program prints TEXT, in one write.", (*bridge).print},
	{"flood MEGABYTES", "The program starts to print numbered lines. Later output follows them.", (*bridge).flood},
	{"exit STATUS", "The program ends, after its output.", (*bridge).exit},
	{"input TEXT", "All the input that the program has had comes to be TEXT.", (*bridge).input},
	{
		"join VIEWER",
		"Connects a viewer. It reads only during an assertion on it, and then answers queries.",
		(*bridge).join,
	},
	{"type VIEWER TEXT", "The viewer types.", onViewer(typeText)},
	{"shows VIEWER REGEXP", "Its history and screen come to match.", onViewer(shows)},
	{"exited VIEWER STATUS", "It gets the exit event, and shows the session's last screen.", (*bridge).exited},
	{"resynced VIEWER", "It is told that it missed output.", onViewer(resynced)},
	{"viewers N", "The session comes to have N viewers.", (*bridge).countViewers},
	{
		"request STATUS [KEY=VALUE...]",
		"Every route answers STATUS, or ok. The keys are origin, host and token; ADDR stands for the bridge's address.",
		(*bridge).request,
	},
}

// Command returns the bridge command for one script.
func Command() func(ts *testscript.TestScript, neg bool, args []string) {
	var b *bridge
	return func(ts *testscript.TestScript, neg bool, args []string) {
		verb, err := find(args)
		switch {
		case err != nil:
		case neg:
			err = errors.New("it cannot be negated")
		case verb.run == nil:
			b, err = start(args[1:])
			if err == nil {
				ts.Defer(b.close)
			}
		case b == nil:
			err = errors.New("bridge start must come first")
		default:
			ctx, cancel := context.WithTimeout(context.Background(), timeout)
			defer cancel()
			err = verb.run(b, ctx, args[1:])
		}
		if err != nil {
			ts.Fatalf("bridge: %v", err)
		}
	}
}

// find returns the verb that args begin with, if they fit its usage.
func find(args []string) (Verb, error) {
	var usages []string
	for _, verb := range Verbs {
		required, _, optional := strings.Cut(verb.Usage, " [")
		words := strings.Fields(required)
		usages = append(usages, verb.Usage)
		if len(args) == 0 || args[0] != words[0] {
			continue
		}
		if len(args) < len(words) || len(args) > len(words) && !optional {
			return verb, fmt.Errorf("usage: bridge %s", verb.Usage)
		}
		return verb, nil
	}
	return Verb{}, fmt.Errorf("usage: bridge %s", strings.Join(usages, " | "))
}

func unescape(text string) (string, error) {
	out, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
	if err != nil {
		return "", fmt.Errorf("bad escape in %s", text)
	}
	return out, nil
}

// await polls a condition that nothing announces.
func await(ctx context.Context, check func() error) error {
	for {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(time.Millisecond):
		}
	}
}

func (b *bridge) countViewers(ctx context.Context, args []string) error {
	return await(ctx, func() error {
		if n := b.session.Info().Viewers; strconv.Itoa(n) != args[0] {
			return fmt.Errorf("the session has %d viewers", n)
		}
		return nil
	})
}

func (b *bridge) request(ctx context.Context, args []string) error {
	header := http.Header{}
	query := "?token=" + token
	for _, arg := range args[1:] {
		switch key, value, _ := strings.Cut(strings.ReplaceAll(arg, "ADDR", b.server.Listener.Addr().String()), "="); key {
		case "origin", "host":
			header.Set(key, value)
		case "token":
			query = "?token=" + value
		default:
			return fmt.Errorf("%s: the keys are origin, host and token", arg)
		}
	}
	for _, path := range []string{"/", "/terminals", "/terminals/main", "/screens/main"} {
		got := "ok"
		v, err := viewer.Dial(ctx, b.server.URL+path+query, header)
		if status, refused := errors.AsType[viewer.Refusal](err); err == nil {
			v.Close()
		} else if !refused {
			return err
		} else if status != http.StatusOK {
			got = strconv.Itoa(int(status))
		}
		if got != args[0] {
			return fmt.Errorf("%s answers %s", path, got)
		}
	}
	return nil
}
