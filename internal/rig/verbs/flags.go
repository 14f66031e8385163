package verbs

import (
	"errors"
	"flag"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/runtime"
)

func launchFlags(fs *flag.FlagSet, r *Request) {
	s := &r.spec
	fs.StringVar(&s.Engine, "engine", "",
		"the `engine`, or a profile's file; by default it is found from the program's name")
	fs.StringVar(&s.Dir, "cwd", "", "the working `directory`")
	fs.Func("env", "set `NAME=VALUE`, which is stored; may be repeated", r.addVariable)
	fs.StringVar(&s.EnvFile, "env-file", "", "read variables from this `file`; their values are never stored or shown")
	fs.Func("unset", "remove the variable `NAME`; may be repeated", appendTo(&s.Unset))
	fs.StringVar(&s.Team, "team", "", "make it a window in this `team`'s session")
	fs.StringVar(&s.Type, "type", "", "tell the agent its `type`")
	fs.BoolVar(&s.Leader, "leader", false, "tell the agent that it leads its team")
	fs.Func("accept", "answer yes at these `gates`, such as trust,bypass", appendTo(&s.Accept))
	fs.Func("decline", "answer no at these `gates`, and go on", appendTo(&s.Decline))
	fs.BoolVar(&s.SkipPermissions, "skip-permissions", false,
		"add the engine's flag for that; Claude Code then needs --accept bypass")
	fs.BoolVar(&s.Resume, "resume", false, "carry this agent's own conversation on, also after a close")
	fs.StringVar(&s.Session, "session", "", "resume the conversation with this `id`")
	fs.Func("arg", "add this `word` to the engine's command; may be repeated", func(word string) error {
		s.Args = append(s.Args, word)
		return nil
	})
	fs.StringVar(&s.OnExit, "on-exit", "", "run this shell `line` when the engine ends, with its status as $1")
	fs.Func("prompt", "then send this `text`", func(text string) error {
		r.message.Text = text
		r.prompted = true
		return nil
	})
	fs.BoolVar(&r.oneShot, "one-shot", false, "run --prompt with no interface; then await done")
	fs.Func("size", "the new window's size, as `COLSxROWS` (default 120x40)", func(size string) (err error) {
		cols, rows, _ := strings.Cut(strings.ToLower(size), "x")
		s.Cols, err = strconv.Atoi(cols)
		if err == nil {
			s.Rows, err = strconv.Atoi(rows)
		}
		return wantForm(err == nil && s.Cols > 0 && s.Rows > 0, "COLSxROWS")
	})
	themeFlag(fs, r)
}

func themeFlag(fs *flag.FlagSet, r *Request) {
	fs.Func("theme", "the panes' colours, as `#rrggbb,#rrggbb`: foreground, then background", func(colours string) error {
		var found bool
		r.config.Theme.Foreground, r.config.Theme.Background, found = strings.Cut(colours, ",")
		return wantForm(found, "FOREGROUND,BACKGROUND")
	})
}

func sendFlags(fs *flag.FlagSet, r *Request) {
	m := &r.message
	fs.StringVar(&r.file, "file", "", "send this `file`; - is standard input")
	fs.BoolVar(&m.Raw, "raw", false, "let a leading / or ! be the engine's command or shell line")
	fs.BoolVar(&m.Queue, "queue", false, "hand it to a busy engine, instead of waiting")
	fs.BoolVar(&m.Clear, "clear", false, "remove someone's draft first, instead of refusing")
	fs.BoolVar(&m.Force, "force", false, "send although a usage-limit or login banner is showing")
}

func answerFlags(fs *flag.FlagSet, r *Request) {
	fs.StringVar(&r.freeAnswer, "text", "", "answer the model's question with this `text`, which is none of its options")
}

func checkLaunch(r *Request) error {
	if r.oneShot && !r.prompted {
		return errors.New("--one-shot needs --prompt")
	}
	return nil
}

func checkSpawn(r *Request) error {
	if r.spec.Engine == "" && len(r.spec.Argv) == 0 {
		return errors.New("spawn needs --engine, or a command after --")
	}
	return checkLaunch(r)
}

func checkSend(r *Request) error {
	hasText := len(r.operands) == 2
	if hasText == (r.file != "") {
		return errors.New("send needs either TEXT or --file")
	}
	if hasText {
		r.message.Text = r.operands[1]
	}
	return nil
}

func checkAwait(r *Request) error { return runtime.State(strings.ToLower(r.operands[1])).Check() }

func checkAnswer(r *Request) error {
	if hasLabel := len(r.operands) > 1; hasLabel == (r.freeAnswer != "") {
		return errors.New("answer needs either LABEL or --text")
	}
	return nil
}
