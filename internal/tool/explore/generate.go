package explore

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux"
)

// An engine is a fake that a plan may use.
type engine struct {
	spec      string
	gates     []string // that it can open
	approves  bool     // it has a dialog for tool calls
	asks      bool     // its model can put a question
	delegates bool     // it has subagents that work on after the reply
}

var engines = []engine{
	{spec: "claude", gates: []string{"trust", "bypass"}, approves: true, asks: true, delegates: true},
	{spec: "claude", gates: []string{"trust"}, approves: true, asks: true, delegates: true},
	{spec: "codex", gates: []string{"update", "trust"}, approves: true, asks: true},
	{spec: "codex", gates: []string{"update", "trust", "model-migration"}, approves: true, asks: true},
	{spec: hidesCursor, gates: []string{"trust"}, approves: true},
	{spec: "codex@0.77.0", gates: []string{"update", "trust"}, approves: true},
	{spec: "gemini", gates: []string{"trust"}, approves: true, asks: true},
	{spec: "qwen", gates: []string{"trust"}, approves: true, asks: true},
	{spec: "kimi", gates: []string{"trust"}, approves: true},
	{spec: "opencode", approves: true, asks: true},
	{spec: "openclaw"},
	{spec: "nanobot"},
}

// damages are the ways in which an engine's record may be of no use.
var damages = []string{"record=missing", "record=late", "record=torn", "record=unknown"}

// hidesCursor draws a caret of its own, so tmux cannot tell the runtime that someone has typed since its last look.
const hidesCursor = "claude@2.0.76"

// quirks are settings that an engine may be drawn with.
var quirks = []string{
	"drop-enters=2",
	"paste-deaf=300ms",
	"gate-deaf=500ms",
	"gate-reverse=on",
	"start-delay=200ms",
	"lose-bytes=2",
	"draft=leftover",
	"suggest=merge",
	"children=plain,detached",
	"ignore-signals=HUP,TERM",
	"exit-delay=700ms",
	"wrappers=1",
	"busy-input=visible",
}

var padding = strings.Repeat(" word", 300)

// prompts each take a number, so that no two are the same.
var prompts = []string{
	"task %d",
	"task %d",
	"first line\nsecond %d\n\nlast",
	"!touch %d",
	"/quit %d",
	"go %d;",
	"long %d" + padding,
	"tool %d",
	"slow %d",
	"slow %d",
	"fail %d",
	"ask %d",
	"delegate %d",
}

// A generator draws one plan. Each run has only some kinds of trouble, which
// lets those that it has pile up further than an even mix ever would.
type generator struct {
	*rand.Rand
	lines    []Line
	programs []string // the engines that are set up
	agents   []string
	spawned  map[string]bool
	troubles []trouble // the kinds that this plan has
	prompts  int       // so far
	garbles  bool      // some engine loses the first bytes of a paste
	// lagging engines show a change too late for any runtime to see it coming, so nothing surprises them.
	lagging bool
	// concurrent plans have verbs that run in the background.
	concurrent bool
}

// Generate returns the plan of a seed.
func Generate(seed uint64) Plan { return generate(seed, true) }

// GenerateCalm returns a plan with no race in it, whose outcomes do not depend on timing.
func GenerateCalm(seed uint64) Plan { return generate(seed, false) }

func generate(seed uint64, racing bool) Plan {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), spawned: map[string]bool{}}
	g.lagging = racing && g.chance(8)
	g.concurrent = racing && g.chance(2)
	for _, t := range troubles {
		if (racing || t.steady) && (!g.lagging || !t.surprises) && g.chance(4) {
			g.troubles = append(g.troubles, t)
		}
	}
	for range 1 + g.IntN(2) {
		g.setUpEngine(racing)
	}
	for _, name := range []string{"a", "a-1", "b"}[:1+g.IntN(3)] {
		g.agents = append(g.agents, name)
		g.mayTrouble(name)
		g.spawn(name, racing)
	}
	for range 4 + g.IntN(6) {
		agent := pick(g, g.agents)
		g.mayTrouble(agent)
		g.operate(agent, racing)
	}
	g.calmDown()
	return Plan{Seed: seed, TmuxVersion: pick(g, faketmux.Versions()), Lines: g.lines}
}

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(oneIn int) bool { return g.IntN(oneIn) == 0 }
func (g *generator) add(words ...string)   { g.lines = append(g.lines, Line{Words: words}) }

func (g *generator) setUpEngine(racing bool) {
	e := pick(g, engines)
	program, _, _ := strings.Cut(e.spec, "@")
	if slices.Contains(g.programs, program) {
		return
	}
	g.programs = append(g.programs, program)
	if e.spec == hidesCursor {
		g.troubles = slices.DeleteFunc(g.troubles, func(t trouble) bool { return t.name == personTypes })
	}
	gates := "none"
	if e.gates != nil && g.chance(2) {
		gates = strings.Join(e.gates, ",")
	}
	line := []string{"engine", e.spec, "gates=" + gates}
	for _, quirk := range quirks {
		if g.chance(10) {
			line = append(line, quirk)
			g.garbles = g.garbles || strings.HasPrefix(quirk, "lose-bytes")
		}
	}
	switch moment := fmt.Sprintf("%s+%dms", pick(g, []string{"ready", "paste", "prompt"}), g.IntN(30)); {
	case g.lagging:
		line = append(line, fmt.Sprintf("repaint-lag=%dms", 50+g.IntN(900)))
	case racing && e.approves && g.chance(5):
		line = append(line, "dialog="+pick(g, []string{"approval", "unknown"}), "dialog-at="+moment)
	case racing && g.chance(6):
		line = append(line, "exit=3", "exit-at="+moment, "leave-frame=on")
	}
	if racing && g.chance(4) {
		line = append(line, pick(g, damages))
	}
	g.add(append(line, e.turns()...)...)
}

// turns says what the engine makes of each kind of prompt. Each reply has its prompt's number, so no two are the same.
func (e engine) turns() []string {
	const number = ` (?P<n>\d+)`
	const reply = "reply=Answer ${n}."
	words := []string{"turn=10ms", "on=slow" + number, "turn=400ms", reply, "on=fail", "error=400"}
	if e.approves {
		words = append(words, "on=tool"+number, "say=First a tool.", "approval=make", reply)
	}
	if e.asks {
		words = append(words, "on=ask"+number, "ask=Do you want to go on?", reply)
	}
	if e.delegates {
		words = append(words, "on=delegate"+number, "background=600ms", reply)
	}
	return append(words, "on=(task|go)"+number, reply)
}

// verb adds an operation that may end any way at all, as long as it tells the truth.
func (g *generator) verb(words ...string) {
	words = append(words, "--want", "any", "--timeout", "6s")
	if g.concurrent && g.chance(3) {
		words = append(words, "--background")
	}
	g.add(words...)
}

func (g *generator) spawn(name string, racing bool) {
	g.spawned[name] = true
	words := []string{"spawn", name, "--engine", pick(g, g.programs), "--accept", "trust,bypass"}
	if g.chance(4) {
		words = append(words, "--team", "crew")
	}
	if racing && g.chance(4) {
		words = append(words, "--env-file", secretFile)
	}
	g.verb(words...)
}

func (g *generator) operate(agent string, racing bool) {
	switch roll := g.IntN(24); {
	case roll >= 22 && racing:
		g.verb(pick(g, []string{"interrupt", "interrupt", "approve", "deny", "reply"}), agent)
	case roll >= 20:
		g.verb("await", agent, "done")
	case roll < 10:
		words := []string{"send", agent, g.number(pick(g, prompts))}
		if g.garbles { // a start that has scrolled out of the input cannot be checked
			words[2] = strings.TrimSuffix(words[2], padding)
		}
		if flag := pick(g, []string{"", "", "", "--clear", "--queue"}); flag != "" && (racing || flag != "--queue") {
			words = append(words, flag)
		}
		g.verb(words...)
		if !racing || g.chance(3) {
			g.verb("await", agent, "done")
		}
	case roll < 12:
		g.verb("await", agent, "done")
	case roll < 13 && racing:
		g.verb("answer", agent, "Yes")
	case roll < 15:
		g.verb("respawn", agent)
	case roll < 17:
		g.verb("close", agent)
	case roll < 19:
		g.spawn(agent, racing)
	default:
		g.verb("list")
	}
}

// number makes a prompt that differs from all others.
func (g *generator) number(format string) string {
	g.prompts++
	return fmt.Sprintf(format, g.prompts)
}

func (g *generator) mayTrouble(agent string) {
	if len(g.troubles) > 0 && g.chance(2) {
		pick(g, g.troubles).add(g, agent)
	}
}

// calmDown ends the faults. Then the runtime has to work again, so one that always answers "unknown" fails.
func (g *generator) calmDown() {
	fixed := func(words ...string) { g.lines = append(g.lines, Line{Words: words, Fixed: true}) }
	if g.concurrent {
		fixed("join")
	}
	fixed("calm")
	if slices.ContainsFunc(g.lines, func(l Line) bool { return slices.Contains(l.Words, secretFile) }) {
		g.add("!", "leaked", secret)
	}
	for _, agent := range g.agents {
		g.add("close", agent)
	}
	if g.chance(4) {
		fixed("engine", "codex", "gates=none")
		g.add("spawn", "fresh", "--engine", "codex", "--prompt", "hello")
	}
	g.add("check")
}
