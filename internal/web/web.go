// Package web holds the two pages that show terminals in a browser, the web
// terminal and the report, and turns a screen's rows into what they draw.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
)

//go:embed static
var static embed.FS

// Page returns static/NAME.html as one file, with its style, its script and
// data for the script. Its policy lets nothing else run or load, and lets the
// script connect only to the page's own server.
//
// Each block is JSON from [json.Marshal], which the script parses only if it needs it, as #block-NUMBER.
func Page(name string, data any, blocks ...[]byte) ([]byte, error) {
	encoded, err := json.Marshal(data) // escapes <, so the data cannot end its element
	if err != nil {
		return nil, err
	}
	style := read("base.css") + read(name+".css")
	script := bundle(name+".js", map[string]bool{})
	policy := fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; ", digest(style), digest(script)) +
		"connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
	page := fmt.Appendf(nil, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<link rel="icon" href="data:,">
<style>%s</style>
%s<script type="application/json" id="data">%s</script>
`, policy, style, read(name+".html"), encoded)
	for i, block := range blocks {
		page = fmt.Appendf(page, "<script type=\"application/json\" id=\"block-%d\">%s</script>\n", i, block)
	}
	return fmt.Appendf(page, "<script type=\"module\">%s</script>\n</html>\n", script), nil
}

// bundle returns a module with each of its imports replaced by the module that it names.
func bundle(name string, included map[string]bool) string {
	if included[name] {
		return ""
	}
	included[name] = true
	var out strings.Builder
	for line := range strings.Lines(read(name)) {
		if _, path, ok := strings.Cut(line, ` from "./`); ok && strings.HasPrefix(line, "import ") {
			line = bundle(strings.TrimSuffix(path, "\";\n"), included)
		}
		out.WriteString(line)
	}
	return out.String()
}

// read gives a file with LF line ends, since a browser checks digests after changing them to that.
func read(name string) string {
	data, err := static.ReadFile("static/" + name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
