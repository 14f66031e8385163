package console

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base32"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

var errReadOnly = errors.New("this viewer is read-only")

// ReadOnlyToken returns a token that lets its holder look, but not type, resize or answer.
// The token that it was made from cannot be worked out from it.
func ReadOnlyToken(token string) string {
	const length = 26
	sum := sha256.Sum256([]byte("read-only " + token))
	return base32.StdEncoding.EncodeToString(sum[:])[:length]
}

func carries(r *http.Request, token string) bool {
	bearer, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return subtle.ConstantTimeCompare([]byte(cmp.Or(r.URL.Query().Get("token"), bearer)), []byte(token)) == 1
}

func (h *handler) isReadOnly(r *http.Request) bool {
	return h.ReadOnly || r.URL.Query().Has("readonly") || !carries(r, h.Token)
}

func originRefusal(origin string) string {
	return fmt.Sprintf("this origin is not allowed; if it is your tunnel or proxy, start the server with "+
		"--allow-origin %.200s (in Go, HandlerConfig.AllowOrigins)", origin)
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
