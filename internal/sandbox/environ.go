package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/host"
	"github.com/tmuxsim/tmuxsim/internal/tmuxcmd"
)

const environFile = "environ"

// Variables that would lead out of the sandbox: to the user's tmux, their engines' settings or their paid accounts.
var (
	droppedNames = []string{
		"TMUX", "TMUX_PANE", "ZDOTDIR", "ENV", "BASH_ENV", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME",
		"CLAUDECODE", "GOOGLE_API_KEY", "GOOGLE_APPLICATION_CREDENTIALS", "AWS_BEARER_TOKEN_BEDROCK", "TMUXSIM_STATE_DIR",
	}
	droppedPrefixes = []string{
		"ANTHROPIC_", "CLAUDE_", "OPENAI_", "AZURE_OPENAI_", "CODEX_", "GEMINI_", "GOOGLE_GEMINI_", "GOOGLE_GENAI_", "QWEN_", "DASHSCOPE_",
		"KIMI_", "MOONSHOT_", "OPENCODE_", "OPENCLAW_", "NANOBOT_", "OPENROUTER_", "DEEPSEEK_", "MISTRAL_", "GROQ_", "XAI_",
		"TOGETHER_", "FIREWORKS_", "COHERE_", "PERPLEXITY_", "CEREBRAS_", "ZHIPU", "MINIMAX_", "TMUXSIM_AGENT_",
	}
)

// carried are the caches and toolchains that tools look for under HOME, so that a new HOME does not lose them.
var carried = []struct{ name, underHome string }{
	{"GOPATH", "go"}, {"CARGO_HOME", ".cargo"}, {"RUSTUP_HOME", ".rustup"}, {"npm_config_cache", ".npm"},
	{"PYENV_ROOT", ".pyenv"}, {"PYTHONUSERBASE", ".local"}, {"XDG_CACHE_HOME", ".cache"},
}

// Dropped reports whether the sandbox keeps a variable from its programs.
func Dropped(name string) bool {
	return slices.Contains(droppedNames, name) || slices.ContainsFunc(droppedPrefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

// Settings returns the variables that the sandbox sets, given the environment that it was made from.
func (d *Dir) Settings(outer []string) []string {
	path := slices.DeleteFunc(filepath.SplitList(cmp.Or(host.Getenv(outer, "PATH"), "/usr/bin:/bin")), func(dir string) bool { return dir == d.Bin() })
	env := []string{"PATH=" + strings.Join(append([]string{d.Bin()}, path...), ":"), "HOME=" + d.Home(), "TMUX_TMPDIR=" + d.Sockets, Var + "=" + d.Root}
	carry := func(name, path string) {
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) && host.Getenv(outer, name) == "" {
			env = append(env, name+"="+path)
		}
	}
	for _, c := range carried {
		carry(c.name, filepath.Join(host.Getenv(outer, "HOME"), c.underHome))
	}
	cache, _ := os.UserCacheDir()
	config, _ := os.UserConfigDir()
	carry("GOCACHE", filepath.Join(cache, "go-build"))
	carry("GOENV", filepath.Join(config, "go", "env"))
	return env
}

// writeEnviron stores the sandbox's own environment, which engines compare theirs with.
func (d *Dir) writeEnviron() error {
	outer := os.Environ()
	settings := d.Settings(outer)
	env := slices.DeleteFunc(outer, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return Dropped(name) || host.Getenv(settings, name) != ""
	})
	return os.WriteFile(d.Path(environFile), []byte(strings.Join(append(env, settings...), "\x00")), 0o600)
}

// Environ returns the sandbox's own environment.
func (d *Dir) Environ() ([]string, error) {
	data, err := os.ReadFile(d.Path(environFile))
	return strings.Split(string(data), "\x00"), err
}

// protected lists where the user's own tmux servers are.
func protected() []string {
	paths := []string{tmuxcmd.SocketDir("/tmp", os.Getuid())}
	if temp := os.Getenv("TMUX_TMPDIR"); temp != "" {
		paths = append(paths, tmuxcmd.SocketDir(temp, os.Getuid()))
	}
	if socket, _, _ := strings.Cut(os.Getenv("TMUX"), ","); socket != "" {
		paths = append(paths, socket)
	}
	for i, path := range paths {
		paths[i] = realPath(path)
	}
	return paths
}

// realPath resolves the folders of a path that need not exist.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil || path == "/" {
		return resolved
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

func (d *Dir) protects(socket string) bool {
	if strings.HasPrefix(socket, d.Sockets+"/") && !strings.Contains(socket, "..") {
		return false
	}
	socket = realPath(socket)
	return slices.Contains(d.Protected, socket) || slices.Contains(d.Protected, filepath.Dir(socket))
}

// Enter gives a shim back what a scrubbed environment has lost.
func (d *Dir) Enter() {
	_ = os.Setenv(Var, d.Root)
	if os.Getenv("HOME") == "" {
		_ = os.Setenv("HOME", d.Home())
	}
}

// Confine returns a tmux call's arguments, changed, along with this process's
// environment, so that a call for one of the user's own servers goes to the sandbox's.
func (d *Dir) Confine(args []string) []string {
	if socket, _, _ := strings.Cut(os.Getenv("TMUX"), ","); socket != "" && d.protects(socket) {
		_, _ = os.Unsetenv("TMUX"), os.Unsetenv("TMUX_PANE")
	}
	if temp := os.Getenv("TMUX_TMPDIR"); temp != d.Sockets {
		// tmux falls back on /tmp if the folder is missing.
		if _, err := os.Stat(temp); err != nil || d.protects(tmuxcmd.SocketDir(temp, os.Getuid())) {
			_ = os.Setenv("TMUX_TMPDIR", d.Sockets)
		}
	}
	global, err := tmuxcmd.ParseGlobal(args)
	socket := global.SocketPath(os.Getenv, os.Getuid())
	if err != nil || !d.protects(socket) {
		return args
	}
	own := tmuxcmd.SocketDir(d.Sockets, os.Getuid())
	_ = os.Mkdir(own, 0o700)
	// The last -S wins.
	flags := args[:len(args)-len(global.Command)]
	if len(flags) > 0 && flags[len(flags)-1] == "--" {
		flags = flags[:len(flags)-1]
	}
	return slices.Concat(flags, []string{"-S", filepath.Join(own, filepath.Base(socket)), "--"}, global.Command)
}
