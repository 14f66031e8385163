package explore

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux"
)

// engines lists each fake with the gates that it can open, and whether it asks for approvals.
var engines = []struct {
	spec     string
	gates    []string
	approves bool
}{
	{"claude", []string{"trust", "bypass"}, true},
	{"claude", []string{"trust"}, true},
	{"codex", []string{"update", "trust"}, true},
	{"codex", []string{"update", "trust", "model-migration"}, true},
	{hidesCursor, []string{"trust"}, true},
	{"codex@0.77.0", []string{"update", "trust"}, true},
	{"gemini", []string{"trust"}, true},
	{"qwen", []string{"trust"}, true},
	{"kimi", []string{"trust"}, true},
	{"opencode", nil, true},
	{"openclaw", nil, false},
	{"nanobot", nil, false},
}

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
}

// A generator draws one plan. Each run has only some kinds of trouble, which
// lets those that it has pile up further than an even mix ever would.
type generator struct {
	*rand.Rand
	lines    []Line
	programs []string
	agents   []string
	troubles []trouble
	prompts  int
	garbles  bool // some engine loses the first bytes of a paste
	// lagging engines show a change too late for any runtime to see it coming, so nothing surprises them.
	lagging, concurrent bool
}

// Generate returns the plan of a seed.
func Generate(seed uint64) Plan { return generate(seed, true) }

// GenerateCalm returns a plan with no race in it, whose outcomes do not depend on timing.
func GenerateCalm(seed uint64) Plan { return generate(seed, false) }

func generate(seed uint64, racing bool) Plan {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	g.lagging, g.concurrent = racing && g.chance(8), racing && g.chance(2)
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
	return Plan{seed, pick(g, faketmux.Versions()), g.lines}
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
	line = append(line, "turn=10ms", "on=slow", "turn=400ms")
	if e.approves {
		line = append(line, "on=tool", "approval=make")
	}
	g.add(line...)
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
	switch roll := g.IntN(20); {
	case roll < 10:
		g.prompts++
		words := []string{"send", agent, fmt.Sprintf(pick(g, prompts), g.prompts)}
		if g.garbles { // a start that has scrolled out of the input cannot be checked
			words[2] = strings.TrimSuffix(words[2], padding)
		}
		if flag := pick(g, []string{"", "", "", "--clear", "--queue"}); flag != "" && (racing || flag != "--queue") {
			words = append(words, flag)
		}
		g.verb(words...)
		if !racing {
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

func (g *generator) mayTrouble(agent string) {
	if len(g.troubles) > 0 && g.chance(2) {
		pick(g, g.troubles).add(g, agent)
	}
}

// calmDown ends the faults. Then the runtime has to work again, so one that always answers "unknown" fails.
func (g *generator) calmDown() {
	fixed := func(words ...string) { g.lines = append(g.lines, Line{words, true}) }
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
