package explore

import (
	"fmt"
	"strings"
)

// A trouble is one kind of thing that goes wrong around an agent.
type trouble struct {
	name string
	// sign is in the spec of each fault that it arms, or the words of what a person does.
	sign string
	// steady troubles have the same effect whatever the timing.
	steady bool
	// surprises change the screen unannounced.
	surprises bool
	add       func(g *generator, agent string)
}

var (
	changes    = []string{"@create", "@paste", "@keys", "@respawn", "@kill"}
	allTargets = append([]string{"@read", "@read", "*"}, changes...)
)

func arm(targets []string, effect ...string) func(*generator, string) {
	return func(g *generator, agent string) {
		words := []string{"fault", pick(g, targets)}
		for _, word := range effect {
			words = append(words, strings.ReplaceAll(word, "PANE", "="+agent+":"))
		}
		if effect[0] == "race" {
			words = append(words, "want=any") // the pane may have gone already
		}
		if target := words[1]; target == "@read" || target == "*" || target == "@caller" || target == "@procs" {
			words = append(words, fmt.Sprintf("nth=%d", 1+g.IntN(8)))
		}
		g.add(words...)
	}
}

const personTypes = "person types"

var troubles = []trouble{
	{name: "failed call", sign: "fail when=before", steady: true, add: arm(changes, "fail", "when=before")},
	{name: "lost reply", sign: "fail when=after", steady: true, add: arm(changes, "fail", "when=after")},
	{name: "blind spell", sign: "fail for=", add: arm([]string{"@read"}, "fail", "for=300ms")},
	{
		name:   "exiting server",
		sign:   "stderr=server",
		steady: true,
		add:    arm([]string{"@create"}, "fail", "stderr=server exited unexpectedly"),
	},
	{name: "hang before", sign: "hang when=before", add: arm(allTargets, "hang", "when=before")},
	{name: "hang after", sign: "hang when=after", add: arm(allTargets, "hang", "when=after")},
	{name: "delay", sign: " delay", add: arm(allTargets, "delay", "for=200ms")},
	{name: "ignored call", sign: " ignore", steady: true, add: arm(changes, "ignore")},
	{name: "garbled reply", sign: " garble", add: arm(allTargets, "garble")},
	{name: "failed probe", sign: "@procs", add: arm([]string{"@procs"}, "fail", "times=2")},
	{
		name: "orchestrator dies before",
		sign: "@caller crash when=before",
		add:  arm([]string{"@caller"}, "crash", "when=before"),
	},
	{
		name: "orchestrator dies after",
		sign: "@caller crash when=after",
		add:  arm([]string{"@caller"}, "crash", "when=after"),
	},
	{name: "server crash", sign: "crash status=1", add: arm(allTargets, "crash", "status=1")},
	{name: personTypes, sign: "-l zz", surprises: true, add: arm(allTargets, "race", "do=send-keys -t PANE -l zz")},
	{
		name:   "person scrolls",
		sign:   "do=copy-mode",
		steady: true,
		add:    arm([]string{"@paste", "@keys"}, "race", "do=copy-mode -t PANE"),
	},
	{
		name:      "person shrinks the pane",
		sign:      "do=resize-window",
		surprises: true,
		add:       arm(allTargets, "race", "do=resize-window -t PANE -x 4 -y 3"),
	},
	{
		name:      "person interrupts",
		sign:      " Escape",
		surprises: true,
		add: func(g *generator, agent string) {
			if !g.spawned[agent] {
				return
			}
			g.verb("send", agent, g.number("slow %d"))
			g.add("elapse", fmt.Sprintf("%dms", g.IntN(300)))
			g.add("tmux", "--want", "any", "send-keys", "-t", "="+agent+":", "Escape")
			g.verb("await", agent, "done")
		},
	},
	{name: "pane killed", sign: "do=kill-pane", add: arm(allTargets, "race", "do=kill-pane -t PANE")},
	{
		name: "engine ends under a call",
		sign: "do=respawn-pane",
		add:  arm([]string{"@paste", "@keys"}, "race", "do=respawn-pane -k -t PANE true"),
	},
	{name: "restart with ids reused", sign: "-s user", add: func(g *generator, _ string) {
		g.add("tmux", "--want", "any", "kill-server")
		g.add("tmux", "--want", "any", "new-session", "-d", "-s", "user", "cat")
	}},
	{name: "server ends under a call", sign: "do=kill-server", add: arm(changes, "race", "do=kill-server")},
	{name: "reused pid", sign: "reuse-pids", add: func(g *generator, agent string) {
		g.add("tmux", "--want", "any", "kill-pane", "-t", "="+agent+":")
		g.add("elapse", "10ms")
		g.add("reuse-pids")
	}},
}
