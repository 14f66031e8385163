package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/envfile"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

const (
	identityPrefix = "TMUXSIM_AGENT_"
	// launchVar marks everything that one launch starts, even after it has left the process tree.
	launchVar = identityPrefix + "LAUNCH"

	defaultPath = "/usr/local/bin:/usr/bin:/bin"
)

// notInherited are the marks by which an engine knows that it runs inside
// another, and what describes the caller's own terminal and shell.
var notInherited = []string{
	"CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SSE_PORT",
	"CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_MESSAGING_SOCKET", "CLAUDE_CODE_MESSAGING_TOKEN", "CLAUDE_PID",
	"CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "GEMINI_CLI", "QWEN_CODE", "OPENCODE",
	"COLUMNS", "LINES", "PWD", "OLDPWD", "SHLVL", "_",
}

// describesCaller picks out the variables that say which pane and agent the caller is.
func describesCaller(entry string) bool {
	return strings.HasPrefix(entry, identityPrefix) || strings.HasPrefix(entry, "TMUX=") ||
		strings.HasPrefix(entry, "TMUX_PANE=")
}

// environment builds the whole of an agent's environment. A pane would
// otherwise get that of whoever happened to start the server.
func (r *Runtime) environment(caller host.Caller, rec *entry, fromFile map[string]string) []string {
	s := rec.Spec
	vars := map[string]string{}
	for _, entry := range caller.Env {
		name, value, _ := strings.Cut(entry, "=")
		if envfile.IsName(name) && !describesCaller(entry) && !host.IsPaneVar(name) && !slices.Contains(notInherited, name) {
			vars[name] = value
		}
	}
	// The orchestrator's folder goes last, so that the agent can call it and it hides nothing.
	vars["PATH"] = cmp.Or(vars["PATH"], defaultPath)
	if own := caller.Executable; own != "" && !slices.Contains(strings.Split(vars["PATH"], ":"), path.Dir(own)) {
		vars["PATH"] += ":" + path.Dir(own)
	}
	leader := "0"
	if s.Leader {
		leader = "1"
	}
	for name, value := range map[string]string{
		"ID": rec.ID, "NAME": rec.Name, "TYPE": cmp.Or(s.Type, rec.Engine), "TEAM": s.Team,
		"LEADER": leader, "WORKSPACE": s.Dir, "BIN": caller.Executable,
	} {
		vars[identityPrefix+name] = value
	}
	vars[stateDirVar] = r.stateRoot
	for _, layer := range []map[string]string{r.config.Env, fromFile, s.Env, s.Secrets} {
		maps.Copy(vars, layer)
	}
	for _, name := range s.Unset {
		delete(vars, name)
	}
	if secret := slices.Concat(rec.Secrets, rec.FromFile); len(secret) > 0 {
		vars[redact.ListVar] = strings.Join(secret, ",")
	}
	return appendVariables(nil, vars)
}

func appendVariables(env []string, vars map[string]string) []string {
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		env = append(env, name+"="+vars[name])
	}
	return env
}

func checkVariables(vars map[string]string) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		errs = append(errs, checkVariableName(name), checkWord("the value of "+name, name+"="+vars[name]))
	}
	return errors.Join(errs...)
}

func checkVariableName(name string) error {
	if !envfile.IsName(name) {
		return fmt.Errorf("bad variable name %.80q: use letters, digits and _, and no digit first", name)
	}
	return nil
}
