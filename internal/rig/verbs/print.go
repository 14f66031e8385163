package verbs

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// Print writes a success for a person to read.
func (v Verb) Print(w io.Writer, r Result) {
	if v.Prints != nil {
		v.Prints(w, r)
		return
	}
	if r.Reason == r.Describe() {
		r.Reason = r.Summary()
	}
	fmt.Fprintf(w, "%s: %s\n", r.Name, r.Reason)
}

// Summary returns the state with an exit's status, or a note that it is a guess.
func (a Agent) Summary() string {
	switch text := a.Describe(); {
	case a.ExitStatus != nil:
		return fmt.Sprintf("%s (status %d)", text, *a.ExitStatus)
	case a.Guess && a.State != runtime.Gone && a.State != runtime.Exited:
		return text + " (a guess)"
	default:
		return text
	}
}

func printInfo(w io.Writer, r Result) {
	fmt.Fprintf(w, "%s\ntmux %s\nsocket %s\n", r.Runtime, r.Tmux, host.Quote(r.Socket))
}

func printAgents(w io.Writer, r Result) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tSTATE\tENGINE\tTEAM\tPANE\tPID\tUPTIME\tDIRECTORY")
	for _, a := range r.Agents {
		uptime := (time.Duration(a.UptimeMS) * time.Millisecond).Round(time.Second)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d\t%v\t%s\n",
			a.Name, a.Summary(), a.Engine, cmp.Or(a.Team, "-"), a.Pane, a.Pid, uptime, host.Quote(a.Dir))
	}
	_ = table.Flush() // the writer keeps its own error
}
