package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/envfile"
)

const (
	identityPrefix = "TMUXSIM_AGENT_"
	// launchVar marks everything that one launch starts, even after it has left the process tree.
	launchVar = identityPrefix + "LAUNCH"

	defaultPath = "/usr/local/bin:/usr/bin:/bin"
	// Blanking out shorter values would shred a screen, and hide no secret worth the name.
	shortestSecret = 6
)

// notInherited are the marks by which an engine knows that it runs inside
// another, and what describes the caller's own terminal and shell.
var notInherited = []string{
	"CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SSE_PORT",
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
func (r *Runtime) environment(rec *record, fromFile map[string]string) []string {
	s := rec.Spec
	vars := map[string]string{}
	for _, entry := range r.caller.Env {
		name, value, _ := strings.Cut(entry, "=")
		if envfile.IsName(name) && !describesCaller(entry) && !host.IsPaneVar(name) && !slices.Contains(notInherited, name) {
			vars[name] = value
		}
	}
	// The orchestrator's folder goes last, so that the agent can call it and it hides nothing.
	vars["PATH"] = cmp.Or(vars["PATH"], defaultPath)
	if own := r.caller.Executable; own != "" && !slices.Contains(strings.Split(vars["PATH"], ":"), path.Dir(own)) {
		vars["PATH"] += ":" + path.Dir(own)
	}
	leader := "0"
	if s.Leader {
		leader = "1"
	}
	for name, value := range map[string]string{
		"ID": rec.ID, "NAME": rec.Name, "TYPE": cmp.Or(s.Type, rec.Engine), "TEAM": s.Team,
		"LEADER": leader, "WORKSPACE": s.Dir, "BIN": r.caller.Executable,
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

func (r *Runtime) readEnvFile(file string) (map[string]string, error) {
	if file == "" {
		return nil, nil
	}
	data, err := r.host.ReadFile(file)
	if err != nil {
		return nil, err
	}
	vars, err := envfile.Parse(file, data)
	if err != nil {
		return nil, err
	}
	return vars, checkVariables(vars)
}

// redact blanks the agent's secrets out of text from its pane: an engine may
// print its key in an error, or show it in a dialog, wrapped over several rows.
func (o *op) redact(text string) string {
	if o.rec == nil || text == "" {
		return text
	}
	fromFile, _ := o.readEnvFile(o.rec.Spec.EnvFile)
	secrets := slices.AppendSeq(slices.Collect(maps.Values(fromFile)), maps.Values(o.agentSecrets()))
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, secret := range secrets {
		chars := strings.Split(strings.Join(strings.Fields(secret), ""), "")
		if len(chars) < shortestSecret || len(chars) > len(text) {
			continue
		}
		for i, char := range chars {
			chars[i] = regexp.QuoteMeta(char)
		}
		if pattern, err := regexp.Compile(strings.Join(chars, `[\s│┃]*`)); err == nil {
			text = pattern.ReplaceAllLiteralString(text, "[redacted]")
		}
	}
	return text
}

func (o *op) agentSecrets() map[string]string {
	if o.agent == nil {
		return nil
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.agent.secrets
}
