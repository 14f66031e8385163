package runtime

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// releaseHint ends the reason of a wait that never saw an input, which a release with a new layout would explain.
func (o *op) releaseHint(l *look) string {
	tested := strings.Join(l.profile.Tested, ", ")
	switch release := o.releaseOf(l); {
	case tested == "":
		return ""
	case release == "":
		return fmt.Sprintf("; the release of %s is not known, and its profile was tested with %s", l.profile.Name, tested)
	case slices.Contains(l.profile.Tested, release):
		return fmt.Sprintf("; this is %s %s, which its profile was tested with", l.profile.Name, release)
	default:
		return fmt.Sprintf("; this is %s %s, and its profile was tested only with %s", l.profile.Name, release, tested)
	}
}

// releaseOf finds an engine's version without running it: in the npm package or the versioned folder that
// its program is in, or else on its screen.
func (o *op) releaseOf(l *look) string {
	version := regexp.MustCompile(`\b\d+\.\d+\.\d+\b`)
	for dir := o.rec.Program; path.IsAbs(dir) && dir != "/" && !o.rec.Wrapped; dir = path.Dir(dir) {
		const largestManifest = 1 << 20
		var manifest struct{ Version string }
		data, _, _ := o.host.ReadPart(dir+"/package.json", 0, largestManifest)
		if strings.Contains(dir, "/node_modules/") && json.Unmarshal(data, &manifest) == nil && manifest.Version != "" {
			return manifest.Version
		}
		if name := path.Base(dir); name == version.FindString(name) && !strings.Contains(o.rec.Program, "/node_modules/") {
			return name
		}
	}
	banner := regexp.MustCompile(`\bv(\d+\.\d+\.\d+)\b`).FindStringSubmatch(profile.Plain(l.capture))
	if banner == nil {
		return ""
	}
	return banner[1]
}
