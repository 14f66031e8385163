package redact

import (
	"slices"
	"strings"
	"unicode"
)

// ListVar names the variables of an agent's environment that came from an env file or were given as secrets.
const ListVar = "TMUXSIM_AGENT_SECRETS"

var (
	// secretWords make a name look secret when they are one of its words.
	secretWords = []string{"key", "keys", "pass", "pat", "auth", "authorization", "creds", "secrets", "cookies"}
	// secretEndings do so also at the end of a longer word, as in PGPASSWORD.
	secretEndings = []string{
		"apikey", "accesskey", "secretkey", "privatekey", "token", "secret",
		"password", "passwd", "passphrase", "credential", "credentials", "cookie",
	}
	// aboutWords end the name of something that only describes a secret, as in SSH_AUTH_SOCK.
	aboutWords = []string{
		"file", "path", "dir", "sock", "socket", "url", "helper", "type", "method", "mode", "name", "limit", "ttl",
	}
)

// LooksSecret reports whether the name of a variable or flag says that its value is a secret.
// It goes by whole words, so GIT_AUTHOR_NAME and MAX_TOKENS do not.
func LooksSecret(name string) bool {
	words := wordsOf(name)
	if len(words) == 0 || slices.Contains(aboutWords, words[len(words)-1]) {
		return false
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(secretWords, word) || hasSecretEnding(word)
	})
}

// isSecretField is LooksSecret for a name in other people's data, where "key" or "auth" is most often no secret.
func isSecretField(name string) bool {
	if name == strings.ToUpper(name) {
		return LooksSecret(name)
	}
	return hasSecretEnding(strings.Join(wordsOf(name), ""))
}

func hasSecretEnding(word string) bool {
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// wordsOf splits API_KEY2, api-key and apiKey alike.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, char := range name {
		if unicode.IsUpper(char) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(char))
		previous = char
	}
	return strings.FieldsFunc(spaced.String(), func(char rune) bool { return !unicode.IsLetter(char) })
}

// Secrets returns the values in an environment whose names look secret or stand in ListVar,
// and the password of each address among the others.
func Secrets(env []string) (values []string) {
	var listed []string
	for _, entry := range env {
		if names, ok := strings.CutPrefix(entry, ListVar+"="); ok {
			listed = strings.Split(names, ",")
		}
	}
	for _, entry := range env {
		switch name, value, _ := strings.Cut(entry, "="); {
		case name == ListVar:
		case LooksSecret(name) || slices.Contains(listed, name):
			values = append(values, value)
		case passwordOf(value) != "":
			values = append(values, passwordOf(value))
		}
	}
	return values
}

// passwordOf returns the password of an address such as postgres://user:password@host.
func passwordOf(text string) string {
	_, rest, _ := strings.Cut(text, "://")
	if end := strings.IndexAny(rest, "/ \t\n"); end >= 0 {
		rest = rest[:end]
	}
	_, password, _ := strings.Cut(rest[:max(strings.LastIndexByte(rest, '@'), 0)], ":")
	return password
}

// isPublic reports whether a variable is one of those that the journal, too, shows as they are.
func isPublic(name string) bool {
	return name == "PATH" || name == "TERM" || strings.HasPrefix(name, "TMUX")
}
