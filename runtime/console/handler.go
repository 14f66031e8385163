package console

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/web"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// HandlerConfig sets up the bridge.
type HandlerConfig struct {
	// Token is the secret that every request must carry, as ?token= or as a
	// bearer token. It is required; crypto/rand's Text makes a good one.
	Token string
	// AllowOrigins lists the origins, such as https://proxy.example, whose pages
	// may call the bridge. The address that a request arrives at is always allowed.
	AllowOrigins []string
	// ReadOnly refuses input and resizes from every viewer.
	ReadOnly bool
	// Runtime, if set, has its agents listed beside the sessions, and opened as @NAME.
	Runtime *runtime.Runtime
	// PeerTimeout drops a viewer that has not answered pings for that long. The default is a minute.
	PeerTimeout time.Duration
}

type handler struct {
	HandlerConfig
	service *Service
	routes  *http.ServeMux
}

// NewHandler returns the bridge to a service's sessions; docs/watching.md
// describes its routes. To mount it under a path, use [http.StripPrefix].
func NewHandler(service *Service, c HandlerConfig) (http.Handler, error) {
	if c.Token == "" {
		return nil, errors.New("the bridge needs a token")
	}
	c.AllowOrigins = slices.Clone(c.AllowOrigins)
	for i, text := range c.AllowOrigins {
		var ok bool
		c.AllowOrigins[i], ok = canonicalOrigin(strings.TrimSuffix(text, "/"))
		if !ok {
			return nil, fmt.Errorf("origin %q: write it as https://HOST or http://HOST:PORT, with no path or wildcard", text)
		}
	}
	if c.PeerTimeout <= 0 {
		c.PeerTimeout = time.Minute
	}
	page, err := web.Page("console", map[string]bool{"readOnly": c.ReadOnly})
	if err != nil {
		return nil, err
	}
	h := &handler{c, service, http.NewServeMux()}
	h.routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page)
	})
	h.routes.HandleFunc("GET /terminals", h.list)
	h.routes.HandleFunc("GET /terminals/{name}", h.connect((*connection).sendBytes))
	h.routes.HandleFunc("GET /screens/{name}", h.connect((*connection).sendScreens))
	return h, nil
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy",
		strings.Join(append([]string{"frame-ancestors 'self'"}, h.AllowOrigins...), " "))
	if origins := r.Header.Values("Origin"); origins != nil {
		if origin, ok := canonicalOrigin(origins[0]); !ok || len(origins) > 1 || !h.allows(origin, r) {
			http.Error(w, "this origin is not allowed", http.StatusForbidden)
			return
		}
		w.Header().Set("Access-Control-Allow-Origin", origins[0])
	}
	bearer, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if subtle.ConstantTimeCompare([]byte(cmp.Or(r.URL.Query().Get("token"), bearer)), []byte(h.Token)) != 1 {
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "the token is missing or wrong", http.StatusUnauthorized)
		return
	}
	h.routes.ServeHTTP(w, r)
}

// allows takes the bridge's own origin from the socket, since the Host header is the caller's to choose.
func (h *handler) allows(origin string, r *http.Request) bool {
	allowed := slices.Contains(h.AllowOrigins, origin)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if allowed || !ok {
		return allowed
	}
	scheme := "http://"
	if r.TLS != nil {
		scheme = "https://"
	}
	return origin == scheme+local.String() ||
		local.IP.IsLoopback() && origin == scheme+"localhost:"+strconv.Itoa(local.Port)
}

// canonicalOrigin returns an origin in lower case and with its port.
func canonicalOrigin(text string) (string, bool) {
	text = strings.ToLower(text)
	u, err := url.Parse(text)
	if err != nil {
		return "", false
	}
	port, known := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	ok := known && u.Hostname() != "" && text == u.Scheme+"://"+u.Host && !strings.ContainsAny(u.Host, "*;,'")
	return u.Scheme + "://" + net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port)), ok
}

func (h *handler) list(w http.ResponseWriter, r *http.Request) {
	agents, err := listAgents(r.Context(), h.Runtime)
	listing := struct {
		Sessions []Info  `json:"sessions"`
		Agents   []agent `json:"agents"`
		Error    string  `json:"error,omitempty"` // why the agents are not known
	}{Sessions: h.service.List(), Agents: agents}
	if err != nil {
		listing.Error = err.Error()
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(listing)
}

// open returns the session that a name stands for. For an agent, that is a
// mirror of the viewer's own, which release ends.
func (h *handler) open(ctx context.Context, name string) (session *Session, release func(), err error) {
	agent, isAgent := strings.CutPrefix(name, "@")
	if !isAgent || h.Runtime == nil {
		session, ok := h.service.Session(name)
		if !ok {
			return nil, nil, ErrNotFound
		}
		return session, func() {}, nil
	}
	m, err := newMirror(ctx, h.Runtime, agent)
	if err != nil {
		return nil, nil, err
	}
	session, err = h.service.add(name+"/"+rand.Text(), m.spec(), m.start)
	return session, func() { _ = h.service.stop(session) }, err
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	switch {
	case errors.Is(err, ErrNotFound):
		status = http.StatusNotFound
	case errors.Is(err, ErrLimit), errors.Is(err, ErrClosed):
		status = http.StatusServiceUnavailable
	}
	http.Error(w, err.Error(), status)
}
