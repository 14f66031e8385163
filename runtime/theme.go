package runtime

import (
	"context"
	"fmt"
	"strings"
)

// themeOption records the style that the runtime last gave a pane.
const themeOption = "@tmuxsim-theme"

// A Theme is a pane's default colours, each as #rrggbb. Engines ask their
// terminal for them once, at start-up. The zero Theme leaves panes as they are.
type Theme struct {
	Foreground string
	Background string
}

func (t Theme) check() error {
	for _, colour := range []string{t.Foreground, t.Background} {
		if t != (Theme{}) && (len(colour) != len("#rrggbb") || colour[0] != '#' || !isHex(strings.ToLower(colour[1:]))) {
			return fmt.Errorf("bad colour %q: a theme needs two, each as #rrggbb", colour)
		}
	}
	return nil
}

func (t Theme) style() string { return "bg=" + t.Background + ",fg=" + t.Foreground }

func (t Theme) commands(target string) []command {
	if t == (Theme{}) {
		return nil
	}
	return []command{
		{"set-option", "-p", "-t", target, "window-style", t.style()},
		{"set-option", "-p", "-t", target, themeOption, t.style()},
	}
}

// SetTheme changes the colours of later spawns. The next List brings existing panes up to it.
func (r *Runtime) SetTheme(t Theme) error {
	if err := t.check(); err != nil {
		return r.begin(context.Background(), "set theme", "").failedBy(ErrInvalid, err)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.theme = t
	return nil
}

func (r *Runtime) currentTheme() Theme {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.theme
}

// restyle touches only the panes that lack the theme. If it fails, the next list tries again.
func (o *op) restyle(s survey) {
	theme := o.currentTheme()
	var lines []command
	for i, rec := range s.recs {
		if l := s.looks[i]; theme != (Theme{}) && !l.gone && l.theme != theme.style() {
			lines = append(lines, o.guarded(rec.Pane, owns(rec), theme.commands(rec.Pane)))
		}
	}
	if lines != nil {
		_, _ = o.script(lines)
	}
}
