package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const wheelMetadata = `Metadata-Version: 2.4
Name: tmuxsim
Version: %s
Summary: A private tmux with fake AI coding CLIs, for each test
License-Expression: MIT
License-File: LICENSE
License-File: NOTICES
Project-URL: Repository, https://github.com/tmuxsim/tmuxsim
Classifier: Framework :: Pytest
Classifier: Typing :: Typed
Requires-Python: >=3.9
Description-Content-Type: text/markdown

%s`

// packWheel follows Python's binary distribution format. Installers put what is in .data/scripts on the path.
func (r *release) packWheel(p platform, binary []byte) error {
	version, err := pythonVersion(r.version)
	if err != nil {
		return err
	}
	files, err := sources("harness/python", "README.md", "tmuxsim/*.py", "tmuxsim/py.typed")
	if err != nil {
		return err
	}
	readme := files[0]
	files = files[1:]
	if r.version != unversioned {
		stamp := slices.IndexFunc(files, func(f file) bool { return f.name == "tmuxsim/_version.py" })
		files[stamp].data = fmt.Appendf(nil, "BINARY_VERSION = %q\n", r.version)
	}
	stem := "tmuxsim-" + version
	wheel := "Wheel-Version: 1.0\nGenerator: tmuxsim\nRoot-Is-Purelib: false\n"
	for _, tag := range p.wheelTags {
		wheel += "Tag: py3-none-" + tag + "\n"
	}
	files = append(files, file{name: stem + ".data/scripts/tmuxsim", data: binary, executable: true})
	files = append(files, under(stem+".dist-info", append(under("licenses", r.legal),
		file{name: "METADATA", data: fmt.Appendf(nil, wheelMetadata, version, readme.data)},
		file{name: "WHEEL", data: []byte(wheel)},
		file{name: "entry_points.txt", data: []byte("[pytest11]\ntmuxsim = tmuxsim.pytest_plugin\n")},
	))...)
	files = append(files, recordOf(files, stem+".dist-info/RECORD"))
	return r.add(fmt.Sprintf("%s-py3-none-%s.whl", stem, strings.Join(p.wheelTags, ".")), zipped, files)
}

// recordOf lists each file with its digest and size, and itself with neither.
func recordOf(files []file, name string) file {
	var rows []byte
	for _, f := range files {
		digest := sha256.Sum256(f.data)
		rows = fmt.Appendf(rows, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(digest[:]), len(f.data))
	}
	return file{name: name, data: fmt.Appendf(rows, "%s,,\n", name)}
}

// pythonVersions turn each form of a Go module's version into Python's.
var pythonVersions = []struct {
	form     *regexp.Regexp
	template string
}{
	{regexp.MustCompile(`^v(\d+\.\d+\.\d+)$`), "$1"},
	{regexp.MustCompile(`^v(\d+\.\d+\.\d+)-(?:(a)lpha|(b)eta|(rc))\.?(\d+)$`), "$1$2$3$4$5"},
	// A commit with no tag has its time and its hash.
	{regexp.MustCompile(`^v(\d+\.\d+\.\d+)-(?:.*\.)?(\d{14})-[0-9a-f]+$`), "$1.dev$2"},
}

func pythonVersion(version string) (string, error) {
	version = strings.TrimSuffix(version, "+dirty")
	for _, v := range pythonVersions {
		if v.form.MatchString(version) {
			return v.form.ReplaceAllString(version, v.template), nil
		}
	}
	return "", fmt.Errorf("a wheel cannot have the version %s; tag vX.Y.Z, or add -alpha.N, -beta.N or -rc.N", version)
}
