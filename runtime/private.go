package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// baseSession keeps a private server alive between agents. No agent can have its name.
const baseSession = "tmuxsim base"

// A Server is a running private server.
type Server struct {
	Socket string
	Pid    int
	id     proc.ID
}

// TMUX returns a value for the variable of that name. A child that has it finds
// this server when it runs tmux, and not the user's.
func (s Server) TMUX() string { return fmt.Sprintf("%s,%d,0", s.Socket, s.Pid) }

// Server starts the private server if it is not running, once however many callers race.
func (r *Runtime) Server(ctx context.Context) (Server, error) {
	o := r.begin(ctx, "start server", "")
	if !r.config.Private {
		return Server{}, o.failed(ErrInvalid, "the Runtime has no server of its own: set Config.Private")
	}
	err := o.prepareServer()
	return r.privateServer(), err
}

func (r *Runtime) privateServer() Server {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.server
}

// prepareServer does what has to precede the first pane.
func (o *op) prepareServer() error {
	// A garbled version is no reason to refuse: the calls that matter are checked.
	if _, err := o.tmuxVersion(); errors.Is(err, ErrNoTmux) {
		return err
	}
	// tmux makes the folder of its default socket, but not of one that -S names, and then exits with 0.
	var err error
	if o.socketDir != "" {
		err = o.host.MakePrivateDir(o.socketDir)
	} else {
		err = o.host.CheckDir(o.socket[:strings.LastIndexByte(o.socket, '/')+1])
	}
	if err != nil {
		return o.failed(ErrInvalid, "cannot use the socket %s: %v", o.socket, err)
	}
	if !o.config.Private {
		return nil
	}
	unlock, err := o.host.Lock(o.ctx, o.lockPath(baseSession), o.remaining())
	if err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	defer unlock()
	if alive, _ := proc.Alive(o.host, o.privateServer().id); alive {
		return nil
	}
	return o.startPrivate()
}

func (o *op) startPrivate() error {
	out, refusal := o.tmux(nil,
		command{"new-session", "-d", "-s", baseSession, "-P", "-F", "#{pid}", "--", "/bin/sh", "-i"})
	pid, err := strconv.Atoi(strings.TrimSpace(out))
	if err != nil { // the server may have started all the same
		out, _ = o.tmux(nil, command{"display-message", "-p", "#{pid}"})
		pid, err = strconv.Atoi(strings.TrimSpace(out))
	}
	if err != nil {
		return o.failedBy(ErrTmux, cmp.Or(refusal, error(errGarbled)))
	}
	info, err := o.host.Process(pid)
	if err != nil {
		return o.failedBy(ErrProbe, err)
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.server = Server{o.socket, pid, info.ID}
	return nil
}

// Close ends a private server, after closing each of its agents. On any other
// server it does nothing: the agents run on, for another process to adopt.
func (r *Runtime) Close(ctx context.Context) error {
	if !r.config.Private {
		return nil
	}
	o := r.begin(ctx, "close server", "")
	names, err := r.names()
	if err != nil {
		return o.unknownBy(ErrRegistry, err)
	}
	var errs []error
	for _, name := range names {
		closing := r.begin(ctx, "close", name)
		errs = append(errs, closing.withLock(closing.close))
	}
	if server := r.privateServer(); server.Pid != 0 {
		o = r.begin(ctx, "close server", "")
		o.dispatch = PossiblyExecuted
		_, refusal := o.tmux(nil, command{"kill-server"})
		o.outlast([]proc.Info{{ID: server.id}}, blindLimit)
		if alive, err := proc.Alive(r.host, server.id); alive || err != nil {
			errs = append(errs,
				o.unknownBy(ErrTmux, cmp.Or(err, refusal, fmt.Errorf("the server, pid %d, is still running", server.Pid))))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	if err := errors.Join(r.host.RemoveAll(r.stateDir), r.host.RemoveAll(r.socket)); err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	return nil
}
