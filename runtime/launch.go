package runtime

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// plan checks everything that can be checked before anything changes, and fills in rec for a new launch.
// For a respawn, rec holds the last launch.
func (o *op) plan(rec *entry, spec Spec) (host.Launch, error) {
	caller, err := o.host.Caller()
	if err != nil {
		return host.Launch{}, o.failedBy(ErrNoTmux, err)
	}
	if err := spec.check(); err != nil {
		return host.Launch{}, o.failedBy(ErrInvalid, err)
	}
	spec = spec.anchored(caller)
	if err := o.checkDir(spec.Dir); err != nil {
		return host.Launch{}, o.failed(ErrInvalid, "cannot use the directory %q: %v", spec.Dir, err)
	}
	p, err := o.planProfile(rec, spec)
	if err != nil {
		return host.Launch{}, err
	}
	fromFile, err := o.takeEnvFile(&spec)
	if err != nil {
		return host.Launch{}, o.failedBy(ErrBadFile, err)
	}
	if err := checkSecretsKept(rec, spec, fromFile); err != nil {
		return host.Launch{}, o.failedBy(ErrInvalid, err)
	}
	argv, err := o.planCommand(rec, spec, p)
	if err != nil {
		return host.Launch{}, err
	}
	rec.Spec = spec
	rec.Engine = p.Name
	rec.Secrets = slices.Sorted(maps.Keys(spec.Secrets))
	rec.FromFile = slices.Sorted(maps.Keys(fromFile))
	env := o.environment(caller, rec, fromFile)
	getenv := func(name string) string { return host.Getenv(env, name) }
	program, err := o.host.LookPath(argv[0], cmp.Or(getenv("PATH"), defaultPath), spec.Dir)
	if err != nil {
		return host.Launch{}, o.failed(ErrInvalid, "cannot run %q: %v", argv[0], err)
	}
	rec.Program = o.host.RealPath(program)
	rec.sealSecrets(env)
	if source := conversation.Named(p.Record.Source); source != nil {
		rec.Home = absolute(host.Caller{Dir: spec.Dir}, source.Home(getenv))
		rec.RealDir = o.host.RealPath(spec.Dir)
	}
	rec.Wrapped = !p.Guess && !slices.Contains(p.Programs, path.Base(argv[0]))
	o.renew(rec)
	launch := host.Launch{
		Path:   o.launchPath(rec),
		Argv:   argv,
		Dir:    spec.Dir,
		Env:    env,
		Unset:  slices.DeleteFunc(slices.Clone(spec.Unset), func(name string) bool { return !host.IsPaneVar(name) }),
		Mark:   launchMark(rec),
		OnExit: spec.OnExit,
	}
	if !mentions(p.Launch.OneShot, "{prompt}") {
		launch.Stdin = spec.OneShot
	}
	return launch, nil
}

func (o *op) checkDir(dir string) error {
	if !path.IsAbs(dir) {
		return errors.New("the caller's own is gone")
	}
	return cmp.Or(checkWord("the directory", dir), o.host.CheckDir(dir))
}

// planProfile finds the spec's profile, and keeps its text in rec if it is the user's own.
func (o *op) planProfile(rec *entry, spec Spec) (*profile.Profile, error) {
	p, text, err := o.findProfile(spec)
	if errors.Is(err, ErrInvalid) && rec.Profile != "" && spec.Engine == rec.Spec.Engine {
		return o.profileOf(rec) // whoever spawned the agent had a profile that this caller lacks
	}
	rec.Profile = text
	return p, err
}

// renew forgets what was known of the last launch's processes and turn.
func (o *op) renew(rec *entry) {
	rec.Launch = o.host.Random()
	rec.Started = o.host.Now()
	rec.Process = proc.ID{}
	rec.Behind = proc.ID{}
	rec.Doomed = nil
	rec.Turn = nil
	rec.Recordless = false
}

func launchMark(rec *entry) string { return launchVar + "=" + rec.Launch }

// uuid shapes random digits as a version 4 UUID.
func uuid(hex string) string {
	return hex[:8] + "-" + hex[8:12] + "-4" + hex[13:16] + "-8" + hex[17:20] + "-" + hex[20:]
}

// planCommand returns the argv that a spec means under a profile, and notes its conversation in rec.
func (o *op) planCommand(rec *entry, spec Spec, p *profile.Profile) ([]string, error) {
	line := commandLine{template: p.Launch.Command}
	if spec.OneShot != "" {
		line.template = p.Launch.OneShot
	}
	if len(spec.Argv) > 0 {
		line.template = nil
	}
	if spec.resumes() {
		if err := o.planResume(&line, rec, spec, p); err != nil {
			return nil, err
		}
	} else {
		rec.Conversation = uuid(o.host.Random())
		rec.Session = conversation.Ref{}
		rec.Begun = false
	}
	rec.Resumed = spec.resumes()
	if rec.Session.ID == "" && namesConversation(slices.Concat(line.template, line.resume)) {
		rec.Session.ID = rec.Conversation
	}
	fill := strings.NewReplacer("{name}", rec.Name, "{prompt}", spec.OneShot,
		"{uuid}", rec.Conversation, "{id}", rec.Conversation[:min(len(rec.Conversation), 8)])
	argv := line.words(spec, p, fill)
	if len(argv) == 0 || argv[0] == "" {
		return nil, o.failed(ErrInvalid, "the profile %s has no command for this launch: give one", p.Name)
	}
	return argv, nil
}

// A commandLine is the parts of a profile that a launch uses.
type commandLine struct {
	template []string // the whole command, unless the caller gave its own
	resume   []string // added to either
}

func (c commandLine) words(spec Spec, p *profile.Profile, fill *strings.Replacer) []string {
	filled := func(template []string) (words []string) {
		for _, word := range template {
			words = append(words, fill.Replace(word))
		}
		return words
	}
	argv := slices.Concat(spec.Argv, filled(c.template))
	if len(argv) == 0 {
		return nil
	}
	direct := slices.Contains(p.Programs, path.Base(argv[0]))
	if own := p.Launch.OwnArgs; direct && len(spec.Argv) > 0 && len(own) > 0 && !slices.Contains(argv, own[0]) {
		argv = slices.Insert(argv, 1, own...)
	}
	extra := slices.Concat(filled(c.resume), spec.Args)
	skips := spec.SkipPermissions && (spec.OneShot == "" || !p.Launch.OneShotNeverAsks)
	if flags := p.Launch.SkipPermissions; skips && len(flags) > 0 && !slices.Contains(argv, flags[0]) {
		extra = slices.Concat(flags, extra)
	}
	// Words after -- would be taken as the prompt.
	at := slices.Index(argv, "--")
	if at < 0 || !direct {
		at = len(argv)
	}
	return slices.Insert(argv, at, extra...)
}

func namesConversation(template []string) bool {
	return mentions(template, "{uuid}") || mentions(template, "{id}")
}

func mentions(template []string, placeholder string) bool {
	return slices.ContainsFunc(template, func(word string) bool { return strings.Contains(word, placeholder) })
}
