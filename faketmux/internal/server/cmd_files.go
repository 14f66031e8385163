package server

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

const (
	maxSourceDepth = 50
	maxComplaints  = 1000
)

// configState follows the loading of the configuration files.
type configState struct {
	files      []string // as config_files lists them
	complaints []string // errors that nobody has been shown yet
	depth      int      // of source-file, in the server's own queue
	started    bool     // they have been queued
	loaded     bool     // they have all run
}

func (c *configState) complain(text string) {
	if len(c.complaints) < maxComplaints {
		c.complaints = append(c.complaints, text)
	}
}

func (c *configState) take() (complaints []string) {
	complaints = c.complaints
	c.complaints = nil
	return complaints
}

// A scriptHost gives the parser the server's variables and aliases.
type scriptHost struct {
	*Server
	call   *call // that is parsing, if any
	dryRun bool  // assignments are not carried out
	// consulted says that the result depends on more than the script and the aliases.
	consulted bool
}

func (s *Server) parser() *lang.Parser { return (&scriptHost{Server: s}).parser() }

func (h *scriptHost) parser() *lang.Parser {
	return &lang.Parser{Version: h.version, Host: h, OneGroup: true}
}

func (h *scriptHost) Getenv(name string) string {
	h.consulted = true
	if at, ok := h.env.find(name); ok {
		return h.env[at].value
	}
	return ""
}

func (h *scriptHost) Setenv(name, value string, hidden bool) {
	h.consulted = true
	if !h.dryRun {
		h.env.put(variable{name: name, value: value, hidden: hidden})
	}
}

func (h *scriptHost) Home(user string) string {
	if home := h.Getenv("HOME"); user == "" && home != "" {
		return home
	}
	return h.sys.User(user).Home
}

func (h *scriptHost) Alias(name string) (string, bool) {
	for _, item := range h.serverOpts.Items("command-alias") {
		if alias, commands, ok := strings.Cut(item.Text, "="); ok && alias == name {
			return commands, true
		}
	}
	return "", false
}

func (h *scriptHost) True(text string) bool {
	h.consulted = true
	var client *Client
	if h.call != nil {
		client = h.call.client
	}
	sc := h.scopeOf(client, h.targetOfClient(client, 0))
	sc.call = h.call
	sc.noJobs = true
	return format.True(sc.expand(text))
}

// commands parses an operand that holds commands.
func (c *call) commands(operand lang.Word) (lang.List, error) {
	if operand.Block != nil {
		return operand.Block, nil
	}
	source := operandSource{text: operand.Text, file: c.File, line: c.Line, aliases: c.srv.serverOpts.Get("command-alias")}
	if source == c.srv.lastOperand.source {
		return c.srv.lastOperand.list, nil
	}
	host := &scriptHost{Server: c.srv}
	parser := host.parser()
	parser.File = c.File
	parser.FirstLine = c.Line
	list, err := parser.Script(operand.Text)
	if err == nil && !host.consulted {
		c.srv.lastOperand = parsedOperand{source: source, list: list}
	}
	return list, err
}

// A parsedOperand is kept because a caller that polls sends the same one again and again.
type parsedOperand struct {
	source operandSource
	list   lang.List
}

// An operandSource is all that the parse of an operand depends on.
type operandSource struct {
	text    string
	file    string
	line    int
	aliases *options.Value // which is replaced, never changed
}

var errEmptyCommand = errors.New("empty command")

// storedCommands parses a hook or a binding.
func (s *Server) storedCommands(script string) (lang.List, error) {
	list, err := s.parser().Script(script)
	if err == nil && len(list) == 0 && s.has(quirk.EmptyCommandRefused) {
		err = errEmptyCommand
	}
	return list, err
}

func (s *Server) defaultConfigs() []string {
	files := []string{"/etc/tmux.conf"}
	home := s.home()
	xdg := s.cfg.Starter.Getenv("XDG_CONFIG_HOME")
	places := [...][2]string{{home, "/.tmux.conf"}, {xdg, "/tmux/tmux.conf"}, {home, "/.config/tmux/tmux.conf"}}
	for _, f := range places {
		if f[0] != "" && !slices.Contains(files, f[0]+f[1]) {
			files = append(files, f[0]+f[1])
		}
	}
	return files
}

// loadConfig runs the configuration files. The first client, if there is one, waits for them.
func (s *Server) loadConfig(waiter *Client) {
	global, _ := s.version.ParseGlobal(s.cfg.Starter.Args)
	s.config.started = true
	s.config.files = global.Configs
	if global.Configs == nil {
		s.config.files = s.defaultConfigs()
	}
	for _, path := range s.config.files {
		data, err := s.sys.ReadFile(s.absolute(path, nil))
		if err != nil {
			if global.Configs != nil || !errors.Is(err, fs.ErrNotExist) {
				s.config.complain(path + ": " + libc.Reason(err))
			}
			continue
		}
		parser := lang.Parser{Version: s.version, Host: &scriptHost{Server: s}, File: path}
		if list, err := parser.Script(string(data)); err != nil {
			s.config.complain(err.Error())
		} else {
			s.queue.enqueue(nil, 0, list, &runState{variables: map[string]string{"current_file": path}})
		}
	}
	gate := &item{waiting: true, fired: true}
	if waiter != nil {
		waiter.queue.insert(nil, gate)
	}
	s.later(nil, func(*call) error {
		s.config.loaded = true
		gate.waiting = false
		s.showComplaints(first(s.sessions))
		return nil
	})
}

// showComplaints shows configuration errors to a control client, or in a session that somebody is looking at.
func (s *Server) showComplaints(in *session) {
	switch c := first(s.clients); {
	case !s.config.loaded:
	case c.reportsConfig():
		for _, text := range s.config.take() {
			c.writeLine("%config-error " + text)
		}
	case in != nil && (in.attached() > 0 || s.has(quirk.NoControlMessages)):
		for _, text := range s.config.take() {
			in.current.window.active.view(text)
		}
	}
}

func (s *Server) absolute(path string, c *Client) string {
	if strings.HasPrefix(path, "/") {
		return path
	}
	return s.workDir(c, nil) + "/" + path
}

func (s *Server) fileError(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errors.ErrUnsupported): // which ENOSYS is too
		return Refusal{Reason: "this machine cannot reach the file " + path, OfSystem: true}
	case s.has(quirk.PathBeforeReason):
		return fmt.Errorf("%s: %s", path, libc.Reason(err))
	}
	return fmt.Errorf("%s: %s", libc.Reason(err), path)
}

// useFile reads or writes a file, or "-". As in tmux, a client that is not attached does it itself.
func (c *call) useFile(m wire.Message, done func([]byte, error)) {
	client := c.owner
	if rest, ok := strings.CutPrefix(m.Text, "~/"); ok && !c.has(quirk.PathBeforeReason) {
		m.Text = c.srv.home() + "/" + rest
	}
	isStream := m.Text == "-"
	if !isStream {
		m.Text = c.srv.absolute(m.Text, c.client)
	}
	finish := func(data []byte, err error) {
		if errors.Is(err, syscall.EISDIR) && m.Kind == wire.Read && c.has(quirk.FolderReadsEmpty) {
			err = nil
		}
		done(data, c.srv.fileError(m.Text, err))
	}
	ownWork := func() {
		if m.Kind == wire.Read {
			finish(c.srv.sys.ReadFile(m.Text))
		} else {
			finish(nil, c.srv.sys.WriteFile(m.Text, m.Data, m.N == 1))
		}
	}
	switch {
	case isStream && client != nil && client.control:
		c.afterwards = func() { finish(nil, syscall.EBADF) }
	case isStream && (client == nil || client.attached):
		finish(nil, syscall.EBADF)
	case isStream && m.Kind == wire.Write: // tmux's client can hand over its output only once
		if client.printed {
			finish(nil, syscall.EBADF)
			return
		}
		client.write(string(m.Data))
		client.stdoutClosed = true
		finish(nil, nil)
	case isStream && client.stdinClosed:
		finish(nil, syscall.EBADF)
	case client == nil:
		ownWork()
	case client.attached:
		c.afterwards = ownWork
	default:
		client.stdinClosed = client.stdinClosed || isStream
		client.onResult = func(data []byte, err error) {
			if errors.Is(err, syscall.EISDIR) && m.Kind == wire.Read && !c.has(quirk.FolderReadsEmpty) {
				err = syscall.EIO // tmux's client says no more of a failed read
			}
			finish(data, err)
		}
		client.send(m)
	}
}

func (c *call) sourcePaths() (paths []string, failed bool) {
	for _, operand := range c.Operands() {
		pattern := c.expandIf('F', operand)
		if pattern == "-" {
			paths = append(paths, pattern)
			continue
		}
		full := pattern
		if !strings.HasPrefix(full, "/") {
			literal := strings.NewReplacer(`*`, `\*`, `?`, `\?`, `[`, `\[`, `\`, `\\`)
			full = literal.Replace(c.srv.workDir(c.client, nil)) + "/" + pattern
		}
		matches, err := c.srv.sys.Glob(full)
		if err == nil && len(matches) == 0 && !c.Has('q') {
			err = syscall.ENOENT
		}
		c.report(c.srv.fileError(pattern, err))
		paths = append(paths, matches...)
		failed = failed || err != nil
	}
	return paths, failed
}

func sourceFile(c *call) error {
	depth := &c.srv.config.depth
	if c.owner != nil {
		depth = &c.owner.sourceDepth
	}
	if *depth >= maxSourceDepth {
		return errors.New("too many nested files")
	}
	*depth++
	paths, failed := c.sourcePaths()
	c.sourceEach(paths, c.wait(), depth)
	if failed && len(paths) == 0 {
		return errSilent
	}
	return nil
}

// sourceEach reads the first of some files and queues its commands, and then goes on to the next.
func (c *call) sourceEach(paths []string, resume func(error), depth *int) {
	if len(paths) == 0 {
		c.srv.queueOf(c.owner).insert(c.last, &item{do: func(after *call) error {
			*depth--
			after.printComplaints()
			return nil
		}})
		resume(nil)
		return
	}
	c.useFile(wire.Message{Kind: wire.Read, Text: paths[0]}, func(data []byte, err error) {
		if err == nil {
			err = c.sourceText(paths[0], string(data))
		}
		c.report(err)
		c.sourceEach(paths[1:], resume, depth)
	})
}

func (c *call) sourceText(path, text string) error {
	host := &scriptHost{Server: c.srv, call: c, dryRun: c.Has('n')}
	parser := lang.Parser{Version: c.srv.version, Host: host, File: path}
	if c.Has('v') {
		parser.Parsed = func(line int, group lang.List) {
			c.print(fmt.Sprintf("%s:%d: %s", path, line, c.srv.version.PrintList(group, ";")))
		}
	}
	list, err := parser.Script(text)
	if err != nil {
		c.srv.config.complain(err.Error())
		if c.owner != nil && c.owner.session == nil {
			c.owner.status = 1
		}
	}
	if err != nil || c.Has('n') {
		return nil
	}
	state := c.state().fork(c.target)
	if c.has(quirk.SourceIgnoresTarget) {
		state.current = c.state().current
	}
	state.variables["current_file"] = path
	return c.insertWeighing(fileWeight+len(list), list, state)
}

func (c *call) printComplaints() {
	if !c.srv.config.loaded {
		return
	}
	for _, text := range c.srv.config.take() {
		if c.client.reportsConfig() && !c.has(quirk.ConfigErrorsPrinted) {
			text = "%config-error " + text
		}
		c.print(text)
	}
}
