package probe

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/runtime"
)

//go:embed args.yaml
var argsYAML []byte

// commandLines are what is asked of one engine without a terminal.
type commandLines struct {
	Help  []string // the subcommands whose --help is compared, besides the program's
	Lines []string // for a shell
}

var linesByEngine = sync.OnceValue(func() map[string]commandLines {
	var all struct{ Engines map[string]commandLines }
	if err := yamlfile.Decode("args.yaml", argsYAML, &all); err != nil {
		panic(err) // it is embedded, and a test reads it
	}
	return all.Engines
})

// checkArgs compares what --help lists, and the exit status of some command lines.
func checkArgs(s *subject) {
	s.arrange("gates=none")
	spec := s.sandboxed(runtime.Spec{})
	s.shell(spec, "git -c user.name=Probe -c user.email=probe@example.invalid commit -q --allow-empty -m start")
	asked := linesByEngine()[s.name]
	for _, subcommand := range append([]string{""}, asked.Help...) {
		command := strings.TrimSpace(s.name + " " + subcommand)
		help, _ := s.shell(spec, command+" --help")
		s.find(command+" --help", strings.Join(listedInHelp(help, command), "\n"))
	}
	for _, line := range asked.Lines {
		_, status := s.shell(spec, line)
		s.find(line, fmt.Sprintf("exited %d", status))
	}
}

// shell runs a line where the spec's program would run, with nothing on its standard input.
func (b *bench) shell(spec runtime.Spec, line string) (output string, status int) {
	if b.err != nil {
		return "", 0
	}
	ctx, cancel := context.WithTimeout(b.ctx, startTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	cmd.Dir = spec.Dir
	cmd.Env = append(slices.Clone(b.env), "COLUMNS=200")
	cmd.WaitDelay = time.Second // for a server that outlives it, and keeps its output open
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited && !errors.Is(err, exec.ErrWaitDelay) {
		b.fail(err)
	}
	if ctx.Err() != nil {
		b.fail(fmt.Errorf("%s: %w", line, ctx.Err()))
	}
	return string(out), cmd.ProcessState.ExitCode()
}
