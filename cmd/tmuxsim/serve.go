package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/runtime"
	"github.com/tmuxsim/tmuxsim/runtime/console"
)

type serveFlags struct {
	console.HandlerConfig
	listen    string
	root      string
	socket    string
	tokenFile string
}

func newServe() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve [flags] [-- ARGV...]",
		Short: "Watch agents and terminals in a browser",
		Long: `Serve the web terminal until interrupted. The first line printed is its address, with a new token.
Whoever has that address can type into every terminal. A read-only address follows on standard error.

The page lists the agents of "tmuxsim agent". ARGV also runs a program in a session named main.`,
		Example: `  tmuxsim serve
  tmuxsim serve -- bash
  tmuxsim serve --listen 127.0.0.1:8022 --allow-origin https://proxy.example --read-only`,
		GroupID: groupWork,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.StringVar(&f.listen, "listen", "127.0.0.1:0", "the `address`; with no host, it is on loopback")
	flags.StringArrayVar(&f.AllowOrigins, "allow-origin", nil,
		"also accept pages from this `origin`, such as a proxy's (repeatable)")
	flags.StringVar(&f.root, "root", "",
		"the `folder` that sessions start in (default: $PTY_ALLOWED_DIRECTORY, or the current one)")
	flags.BoolVar(&f.ReadOnly, "read-only", false, "let no viewer type or resize")
	flags.StringVar(&f.tokenFile, "token-file", "",
		"keep the token in this `file`, so that open pages reconnect after a restart on the same --listen")
	flags.StringVar(&f.socket, "socket", "", "list the agents of the tmux server on this `path`")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, argv []string) (err error) {
	ctx, stop := interruptible(cmd)
	defer stop()
	service, err := console.New(console.Config{Root: f.root})
	if err != nil {
		return usageError(err)
	}
	defer func() { err = errors.Join(err, service.Close()) }()
	f.Runtime, err = runtime.New(runtime.Config{Socket: f.socket})
	if err != nil {
		return err
	}
	f.Token, err = f.token()
	if err != nil {
		return usageError(fmt.Errorf("--token-file: %w", err))
	}
	handler, err := console.NewHandler(service, f.HandlerConfig)
	if err != nil {
		return usageError(err)
	}
	listener, err := f.open()
	if err != nil {
		return err
	}
	defer listener.Close()
	if len(argv) > 0 {
		if _, err := service.Start("main", console.Spec{Argv: argv}); err != nil {
			return err
		}
	}
	f.announce(*listener.Addr().(*net.TCPAddr))

	requests := new(tracker)
	server := &http.Server{Handler: requests.track(handler), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	defer requests.wait(time.Second) // for the viewers to be told of the exit
	return service.Close()
}

// token returns a new one, or the one in --token-file, which gets a new one if it does not exist.
func (f *serveFlags) token() (string, error) {
	const largestFile = 1 << 10
	fresh := rand.Text()
	if f.tokenFile == "" {
		return fresh, nil
	}
	text, err := textfile.Read(f.tokenFile, largestFile)
	if errors.Is(err, fs.ErrNotExist) {
		return fresh, outfile.Replace(f.tokenFile, []byte(fresh+"\n"), 0o600)
	}
	token := strings.TrimSpace(string(text))
	if err == nil && !regexp.MustCompile(`^[\w-]{16,}$`).MatchString(token) {
		err = fmt.Errorf("%s holds no token of 16 or more letters, digits, _ or -; remove it to get a new one", f.tokenFile)
	}
	return token, err
}

func (f *serveFlags) open() (net.Listener, error) {
	host, port, err := net.SplitHostPort(f.listen)
	if err != nil {
		return nil, usageError(fmt.Errorf("--listen %s: write it as HOST:PORT or :PORT", f.listen))
	}
	return net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}

func (f *serveFlags) announce(address net.TCPAddr) {
	exposed := !address.IP.IsLoopback()
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintf(stdout, "http://%s/?token=%s\n", &address, f.Token)
	if !f.ReadOnly {
		fmt.Fprintf(os.Stderr, "read-only: http://%s/?token=%s\n", &address, console.ReadOnlyToken(f.Token))
	}
	if exposed {
		fmt.Fprintln(os.Stderr, "tmuxsim: other machines can connect, and the token and keys travel unencrypted")
	}
}

// A tracker waits for requests, which a server cannot do for those that became WebSockets.
type tracker struct{ running sync.RWMutex }

func (t *tracker) track(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.running.RLock()
		defer t.running.RUnlock()
		handler.ServeHTTP(w, r)
	})
}

func (t *tracker) wait(limit time.Duration) {
	done := make(chan struct{})
	go func() {
		t.running.Lock()
		defer t.running.Unlock()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(limit):
	}
}
