package server

import (
	"fmt"
	"slices"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

func clampSize(size layout.Pair) layout.Pair {
	return layout.Pair{max(1, min(size[0], layout.MaxSize)), max(1, min(size[1], layout.MaxSize))}
}

func parseSize(text string) (size layout.Pair, ok bool) {
	_, err := fmt.Sscanf(text, "%dx%d", &size[0], &size[1])
	return size, err == nil
}

func (w *window) resize(size layout.Pair) {
	size = clampSize(size)
	restore := w.unzoomFor(true)
	w.layout().Resize(size)
	w.size = layout.Pair{max(size[0], w.tree.Root.Size[0]), max(size[1], w.tree.Root.Size[1])}
	w.wantedSize = layout.Pair{}
	w.fit()
	restore()
	w.notify("window-layout-changed")
	w.notify("window-resized")
}

// sizesWindows reports whether the client's size counts.
func (c *Client) sizesWindows() bool {
	counts := func(c *Client) bool { return c.session != nil && c.present() }
	if c.flags["ignore-size"] &&
		slices.ContainsFunc(c.srv.clients, func(c *Client) bool { return counts(c) && !c.flags["ignore-size"] }) {
		return false
	}
	return counts(c) && (!c.control || c.sized)
}

// room is the size that a client has for a window, which may be nil.
func (c *Client) room(w *window) layout.Pair {
	if w != nil && c.windowSizes[w.id] != (layout.Pair{}) {
		return c.windowSizes[w.id]
	}
	return layout.Pair{c.size[layout.X], c.size[layout.Y] - c.statusRows()}
}

// sizeAmong applies a window-size policy to some clients.
func sizeAmong(clients []*Client, policy string, w *window) (size layout.Pair, ok bool) {
	for _, c := range clients {
		if policy == "latest" && w != nil && len(clients) > 1 && c != w.latest {
			continue
		}
		room := c.room(w)
		for a := range size {
			if !ok || (policy == "largest") == (room[a] > size[a]) {
				size[a] = room[a]
			}
		}
		ok = true
	}
	return size, ok
}

// defaultSize is the size of a new window in a session, or the size that resize-window -a or -A gives w.
func (s *session) defaultSize(caller *Client, w *window, policy string) layout.Pair {
	srv := s.srv
	if policy == "manual" && srv.has(quirk.ManualSizeCrashes) {
		panic(crash{})
	}
	if policy == "latest" && caller != nil && caller.sizesWindows() {
		return clampSize(caller.room(nil))
	}
	size, ok := sizeAmong(filter(srv.clients, func(c *Client) bool {
		concerned := c.session == s || policy == "latest" && srv.has(quirk.AnyClientSizesWindow)
		if w != nil && c.session != nil {
			concerned = c.session.linkTo(w) != nil
		}
		return c == caller && (!c.control || srv.has(quirk.CallerSizesSession)) || c.sizesWindows() && concerned
	}), policy, w)
	if text := s.opts.Text("default-size"); !ok || policy == "manual" {
		size, ok = parseSize(text)
		if !ok {
			size = layout.Pair{80, 24}
		}
	}
	return clampSize(size)
}

// recalculateSizes follows a change of clients or options. Unless now is set, a
// window that no client is looking at keeps its size until one does.
func (s *Server) recalculateSizes(now bool) {
	for _, w := range s.windows {
		w.recalculateSize(now)
	}
}

func (w *window) recalculateSize(now bool) {
	policy := w.opts.Text("window-size")
	size := w.manualSize
	ok := !w.srv.has(quirk.NoManualSize)
	if policy != "manual" {
		size, ok = sizeAmong(filter(w.srv.clients, func(c *Client) bool {
			return c.sizesWindows() && c.session.linkTo(w) != nil && (c.sees(w) || !w.opts.On("aggressive-resize"))
		}), policy, w)
	}
	switch {
	case !ok || w.active == nil:
	case now || policy == "manual" && size != w.size:
		w.resize(size)
	case size != w.size || w.wantedSize != layout.Pair{}:
		w.wantedSize = size
	}
}

func (w *window) applyWantedSize() {
	if w.wantedSize != (layout.Pair{}) && slices.ContainsFunc(w.srv.clients, func(c *Client) bool { return c.sees(w) }) {
		w.resize(w.wantedSize)
	}
}
