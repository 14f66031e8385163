package console

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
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
	// bearer token. [ReadOnlyToken] makes another of it, for those who may only look.
	// It is required; crypto/rand's Text makes a good one.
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
	board   *board
	lender  *lender
	// watchToken is the Token of those who may only look.
	watchToken string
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
	h := &handler{
		HandlerConfig: c,
		service:       service,
		routes:        http.NewServeMux(),
		board:         newBoard(c.Runtime),
		lender:        &lender{claims: map[string]claims{}},
		watchToken:    ReadOnlyToken(c.Token),
	}
	h.routes.HandleFunc("GET /{$}", h.page)
	h.routes.HandleFunc("POST /agents/{name}/{verb}", h.decide)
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
			http.Error(w, originRefusal(origins[0]), http.StatusForbidden)
			return
		}
		w.Header().Set("Access-Control-Allow-Origin", origins[0])
	}
	if !carries(r, h.Token) && !carries(r, h.watchToken) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		const advice = "the token is missing or wrong; open the address that the server printed as it started"
		http.Error(w, advice, http.StatusUnauthorized)
		return
	}
	h.routes.ServeHTTP(w, r)
}

func (h *handler) page(w http.ResponseWriter, r *http.Request) {
	page, err := web.Page("console", map[string]any{"readOnly": h.isReadOnly(r), "watchToken": h.watchToken})
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(page)
}

// A listing is what GET /terminals gives.
type listing struct {
	Sessions []Info `json:"sessions"`
	survey
	// Refusal says why the origin that the page asked about may not connect. A browser would not tell it.
	Refusal string `json:"refusal,omitempty"`
}

// list waits for news if the page says which survey it has. A page in the background gets no timer to poll by.
func (h *handler) list(w http.ResponseWriter, r *http.Request) {
	var l listing
	if had, err := strconv.Atoi(r.URL.Query().Get("after")); err == nil {
		l.survey = h.board.next(had)
	} else {
		l.survey = h.board.now()
	}
	l.Sessions = h.service.List()
	if asked := r.URL.Query().Get("origin"); asked != "" {
		if origin, ok := canonicalOrigin(asked); !ok || !h.allows(origin, r) {
			l.Refusal = originRefusal(asked)
		}
	}
	writeJSON(w, l)
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the caller may have gone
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
	m, err := newMirror(ctx, h.Runtime, agent, h.lender)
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
