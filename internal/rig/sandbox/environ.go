package sandbox

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

const (
	environFile = "environ"
	sealsFile   = "seals"
)

// Variables that would lead out of the sandbox: to the user's tmux, their engines' settings or their paid accounts.
var (
	droppedNames = []string{
		"TMUX", "TMUX_PANE", "ZDOTDIR", "ENV", "BASH_ENV", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME",
		"CLAUDECODE", "GOOGLE_API_KEY", "GOOGLE_APPLICATION_CREDENTIALS", "AWS_BEARER_TOKEN_BEDROCK", "TMUXSIM_STATE_DIR",
	}
	droppedPrefixes = []string{
		"ANTHROPIC_",
		"CLAUDE_",
		"OPENAI_",
		"AZURE_OPENAI_",
		"CODEX_",
		"COPILOT_",
		"PI_CODING_AGENT",
		"GEMINI_",
		"GOOGLE_GEMINI_",
		"GOOGLE_GENAI_",
		"QWEN_",
		"DASHSCOPE_",
		"KIMI_",
		"MOONSHOT_",
		"OPENCODE_",
		"OPENCLAW_",
		"NANOBOT_",
		"OPENROUTER_",
		"DEEPSEEK_",
		"MISTRAL_",
		"GROQ_",
		"XAI_",
		"TOGETHER_",
		"FIREWORKS_",
		"COHERE_",
		"PERPLEXITY_",
		"CEREBRAS_",
		"ZHIPU",
		"MINIMAX_",
		"TMUXSIM_AGENT_",
	}
)

// carried are the caches and toolchains that tools look for under HOME, so that a new HOME does not lose them.
var carried = []struct {
	name      string // of the variable
	underHome string // its default
}{
	{"GOPATH", "go"},
	{"CARGO_HOME", ".cargo"},
	{"RUSTUP_HOME", ".rustup"},
	{"npm_config_cache", ".npm"},
	{"PYENV_ROOT", ".pyenv"},
	{"XDG_CACHE_HOME", ".cache"},
}

// Dropped reports whether the sandbox keeps a variable from its programs.
func Dropped(name string) bool {
	return slices.Contains(droppedNames, name) ||
		slices.ContainsFunc(droppedPrefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

// Settings returns the variables that the sandbox sets, given the environment that it was made from.
func (d *Dir) Settings(outer []string) []string {
	path := slices.DeleteFunc(filepath.SplitList(cmp.Or(host.Getenv(outer, "PATH"), "/usr/bin:/bin")),
		func(dir string) bool { return dir == d.Bin() })
	env := []string{
		"PATH=" + strings.Join(append([]string{d.Bin()}, path...), ":"),
		"HOME=" + d.Home(),
		"TMUX_TMPDIR=" + d.Sockets,
		Var + "=" + d.Root,
	}
	carry := func(name, path string) {
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) && host.Getenv(outer, name) == "" {
			env = append(env, name+"="+path)
		}
	}
	for _, c := range carried {
		carry(c.name, filepath.Join(host.Getenv(outer, "HOME"), c.underHome))
	}
	if home := host.Getenv(outer, "HOME"); !hasFrameworkPython(home) {
		carry("PYTHONUSERBASE", filepath.Join(home, ".local"))
	}
	cache, _ := os.UserCacheDir()
	config, _ := os.UserConfigDir()
	carry("GOCACHE", filepath.Join(cache, "go-build"))
	carry("GOENV", filepath.Join(config, "go", "env"))
	return env
}

func (d *Dir) digest(entry string) string {
	sum := sha256.Sum256([]byte(d.Root + "\x00" + entry))
	return hex.EncodeToString(sum[:8])
}

// frameworkPython is where macOS's own kind of Python keeps a user's packages, in a folder for each version.
const frameworkPython = "Library/Python"

func hasFrameworkPython(home string) bool {
	_, err := os.Stat(filepath.Join(home, frameworkPython))
	return err == nil && filepath.IsAbs(home)
}

// linkPythonPackages shows a user's packages in the new HOME where one PYTHONUSERBASE cannot stand for them all.
func (d *Dir) linkPythonPackages(home string) error {
	if !hasFrameworkPython(home) {
		return nil
	}
	var errs []error
	for _, folder := range []string{frameworkPython, ".local/lib"} {
		if _, err := os.Stat(filepath.Join(home, folder)); err == nil {
			link := filepath.Join(d.Home(), folder)
			errs = append(errs, os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(filepath.Join(home, folder), link))
		}
	}
	return errors.Join(errs...)
}

// writeEnviron stores the sandbox's own environment, which engines compare theirs with.
// An inherited variable may be a secret, so only its digest is stored.
func (d *Dir) writeEnviron() error {
	outer := os.Environ()
	settings := d.Settings(outer)
	stored := slices.Clone(settings)
	for _, entry := range outer {
		if name, _, _ := strings.Cut(entry, "="); !Dropped(name) && host.Getenv(settings, name) == "" {
			stored = append(stored, d.digest(entry))
		}
	}
	return os.WriteFile(d.Path(environFile), []byte(strings.Join(stored, "\x00")), 0o600)
}

// Environ returns the sandbox's own environment: what it sets, and what this process still has of the rest.
func (d *Dir) Environ() ([]string, error) {
	data, err := os.ReadFile(d.Path(environFile))
	stored := strings.Split(string(data), "\x00")
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return !slices.Contains(stored, d.digest(entry)) })
	isDigest := func(word string) bool { return !strings.Contains(word, "=") }
	return append(env, slices.DeleteFunc(stored, isDigest)...), err
}

// SealSecrets lets whoever reports on this sandbox hide the secrets of an engine's environment.
func (d *Dir) SealSecrets(env []string) error {
	if seals := redact.SealAll(d.Root, redact.Secrets(env)); seals != nil {
		return AppendJSON(d.Path(sealsFile), seals)
	}
	return nil
}

// Seals returns all that SealSecrets has stored.
func (d *Dir) Seals() []redact.Seal {
	return slices.Concat(ReadJSON[[]redact.Seal](d.Path(sealsFile))...)
}

// Enter gives a shim back what a scrubbed environment has lost.
func (d *Dir) Enter() {
	_ = os.Setenv(Var, d.Root)
	if os.Getenv("HOME") == "" {
		_ = os.Setenv("HOME", d.Home())
	}
}

// Installed finds a program in PATH, passing over the shims of any sandbox that this process is in.
func Installed(name string) (string, error) {
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := Open(filepath.Dir(dir))
		return err == nil || !filepath.IsAbs(dir) || holdsStandIns(dir)
	})
	here, _ := os.Getwd()
	file, err := host.LookPath(name, strings.Join(path, ":"), here)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}
