package runtime

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/envfile"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

// keptSeals bounds the seals of earlier launches that a record keeps, for a resumed conversation that shows an old key.
const keptSeals = 64

// takeEnvFile reads a spec's env file. One that cannot be read twice, such as a pipe,
// is not kept for a respawn: its variables join the spec's secrets instead.
func (o *op) takeEnvFile(spec *Spec) (map[string]string, error) {
	if spec.EnvFile == "" {
		return nil, nil
	}
	vars, err := o.readEnvFile(spec.EnvFile)
	if err != nil || !o.isOneTime(spec.EnvFile) {
		return vars, err
	}
	maps.DeleteFunc(vars, func(name, _ string) bool {
		_, overruled := spec.Env[name]
		return overruled
	})
	maps.Copy(vars, spec.Secrets)
	spec.Secrets = vars
	spec.EnvFile = ""
	return nil, nil
}

// isOneTime reports whether a path would give something else to a second reader.
func (o *op) isOneTime(file string) bool {
	namesDescriptor := func(prefix string) bool { return strings.HasPrefix(file, prefix) }
	return slices.ContainsFunc([]string{"/dev/stdin", "/dev/fd/", "/proc/"}, namesDescriptor) || o.host.IsStream(file)
}

func (o *op) readEnvFile(file string) (map[string]string, error) {
	data, err := o.host.ReadFile(file)
	if err != nil {
		return nil, err
	}
	vars, err := envfile.Parse(file, data)
	if err != nil {
		return nil, err
	}
	return vars, checkVariables(vars)
}

// checkSecretsKept refuses a respawn that would silently go without a secret of the last launch.
func checkSecretsKept(old *entry, spec Spec, fromFile map[string]string) error {
	needed := slices.Clone(old.Secrets)
	for _, name := range old.FromFile {
		if spec.EnvFile == old.Spec.EnvFile && (len(fromFile) == 0 || redact.LooksSecret(name)) {
			needed = append(needed, name)
		}
	}
	var errs []error
	for _, name := range needed {
		if _, filed := fromFile[name]; !filed && !spec.mentions(name) {
			errs = append(errs, fmt.Errorf("the secret %s was not stored: give it again, or unset it", name))
		}
	}
	return errors.Join(errs...)
}

// sealSecrets lets any process blank the secrets of a launch's environment, with no copy of them on disk.
func (rec *entry) sealSecrets(env []string) {
	fresh := redact.SealAll(rec.ID, redact.Secrets(env))
	older := slices.DeleteFunc(slices.Clone(rec.Seals), func(s redact.Seal) bool { return slices.Contains(fresh, s) })
	rec.Seals = append(fresh, older[:min(len(older), keptSeals)]...)
}

// redact blanks the agent's secrets out of text from its pane: an engine may
// print its key in an error, or show it in a dialog, wrapped over several rows.
func (rec *entry) redact(text string, more ...string) string {
	if text == "" {
		return ""
	}
	var r redact.Redactor
	r.LearnSeals(rec.Seals...)
	for _, value := range more {
		r.Learn(value)
	}
	return r.Text(text)
}

func (o *op) redact(text string) string {
	if o.rec == nil {
		return text
	}
	var vars map[string]string
	if file := o.rec.Spec.EnvFile; file != "" && o.rec.FromFile == nil && !o.isOneTime(file) {
		vars, _ = o.readEnvFile(file) // an entry from before seals has only its file to go by
	}
	return o.rec.redact(text, slices.Collect(maps.Values(vars))...)
}

// Redact hides the agent's secrets in a text, such as a turn's answer, before it is shown to others.
// If the agent's entry cannot be read, it hides the whole text.
func (a *Agent) Redact(ctx context.Context, text string) string {
	o := a.begin(ctx, "redact")
	if err := o.reload(); err != nil {
		return redact.Mask
	}
	return o.redact(text)
}

// secretsOf returns the Spec.Secrets of an agent that this Runtime launched.
func (r *Runtime) secretsOf(id string) map[string]string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.secrets[id]
}

// keepSecrets holds an agent's Spec.Secrets for its respawn. With none, it forgets them.
func (r *Runtime) keepSecrets(id string, secrets map[string]string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(secrets) == 0 {
		delete(r.secrets, id)
	} else {
		r.secrets[id] = maps.Clone(secrets)
	}
}
