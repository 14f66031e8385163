package verbs

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/argv"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// A Request is a verb with its words parsed.
type Request struct {
	Verb
	// Agent is the first operand, if the verb takes one.
	Agent string
	// JSON says that the result is wanted as one object.
	JSON bool

	operands   []string
	timeout    time.Duration
	config     runtime.Config
	spec       runtime.Spec
	message    runtime.Message
	file       string // holds the prompt
	lines      int    // of output
	freeAnswer string

	prompted bool // a launch has a prompt, even if that is empty
	oneShot  bool
	attach   bool // after tiling
}

// Flags returns the verb's flags, for a help text.
func (v Verb) Flags() *flag.FlagSet { return v.flagSet(new(Request)) }

func (v Verb) flagSet(r *Request) *flag.FlagSet {
	fs := flag.NewFlagSet(v.Name, flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	fs.BoolVar(&r.JSON, "json", false, "print one JSON object")
	fs.StringVar(&r.config.Socket, "socket", "", "use the tmux server on this `path`")
	fs.Func("timeout", "give up after this `duration`, such as 90s (default 2m)", func(text string) (err error) {
		r.timeout, err = time.ParseDuration(strings.ToLower(text))
		return wantForm(err == nil && r.timeout > 0, "a duration such as 500ms or 2m")
	})
	if v.flags != nil {
		v.flags(fs, r)
	}
	return fs
}

// Parse reads the words after the verb. More, if it is not nil, adds flags of the caller's own.
// An error is wrong usage, or flag.ErrHelp.
func (v Verb) Parse(words []string, more func(*flag.FlagSet)) (*Request, error) {
	r := &Request{Verb: v}
	fs := v.flagSet(r)
	if more != nil {
		more(fs)
	}
	operands, rest, err := argv.Parse(fs, words)
	if err != nil {
		return nil, err
	}
	r.operands = slices.Concat(operands, rest)
	if v.Launches {
		r.operands = operands
		r.spec.Argv = rest
	}
	if n := len(r.operands); n < v.least || v.most >= 0 && n > v.most {
		return nil, fmt.Errorf("%d operands do not fit `%s %s`", n, v.Name, v.Operands)
	}
	if v.least > 0 {
		r.Agent = r.operands[0]
	}
	if v.check != nil {
		err = v.check(r)
	}
	return r, err
}

// Engine returns the engine that a spawn or respawn names, if it does.
func (r *Request) Engine() string {
	if r.spec.Engine == "" && len(r.spec.Argv) > 0 {
		return r.spec.Argv[0]
	}
	return r.spec.Engine
}

func (r *Request) addVariable(entry string) error {
	name, value, found := strings.Cut(entry, "=")
	if r.spec.Env == nil {
		r.spec.Env = map[string]string{}
	}
	r.spec.Env[name] = value
	return wantForm(found, "NAME=VALUE")
}

// appendTo takes a flag that may be repeated, or hold a list with commas.
func appendTo(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })...)
		if *list == nil {
			*list = []string{} // given as empty, so a respawn does not inherit it
		}
		return nil
	}
}

func wantForm(ok bool, form string) error {
	if !ok {
		return errors.New("want " + form)
	}
	return nil
}

// Text returns the prompt that the request sends, once that is known.
func (r *Request) Text() string { return r.message.Text }

// IsRaw reports whether the prompt is meant as the engine's own command.
func (r *Request) IsRaw() bool { return r.message.Raw }

// Gates returns the gates that the request allows an answer to.
func (r *Request) Gates() []string { return slices.Concat(r.spec.Accept, r.spec.Decline) }

// File returns the value of --file.
func (r *Request) File() string { return r.file }

// Profile returns the value of --engine.
func (r *Request) Profile() string { return r.spec.Engine }

// Agents returns the names of the agents that the request is about.
func (r *Request) Agents() []string {
	if r.most < 0 && r.least == 0 {
		return r.operands
	}
	return r.operands[:min(len(r.operands), 1)]
}
