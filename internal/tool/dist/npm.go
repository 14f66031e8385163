package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

func (p platform) nodePackage() string { return "tmuxsim-" + p.goos + "-" + p.cpu }

// nodeVersion leaves out build metadata, as npm itself would.
func (r *release) nodeVersion() string {
	version, _, _ := strings.Cut(strings.TrimPrefix(r.version, "v"), "+")
	return version
}

// packNodeBinary makes the package that holds one platform's binary. npm installs only the one that fits.
func (r *release) packNodeBinary(p platform, binary []byte) error {
	own, err := nodeManifest()
	if err != nil {
		return err
	}
	manifest := map[string]any{
		"name":            p.nodePackage(),
		"description":     fmt.Sprintf("The tmuxsim binary for %s on %s", p.goos, p.cpu),
		"license":         own["license"],
		"repository":      own["repository"],
		"os":              []string{p.goos},
		"cpu":             []string{p.cpu},
		"preferUnplugged": true,
	}
	return r.addNodePackage(manifest, []file{{name: "bin/tmuxsim", data: binary, executable: true}})
}

func (r *release) packNode() error {
	manifest, err := nodeManifest()
	if err != nil {
		return err
	}
	binaries := map[string]string{}
	for _, p := range platforms {
		binaries[p.nodePackage()] = r.nodeVersion()
	}
	delete(manifest, "scripts")
	delete(manifest, "devDependencies")
	manifest["optionalDependencies"] = binaries
	if r.version != unversioned {
		manifest["binaryVersion"] = r.version
	}
	files, err := sources("harness/node", "README.md", "src/*", "types/*")
	if err != nil {
		return err
	}
	return r.addNodePackage(manifest, files)
}

func nodeManifest() (map[string]any, error) {
	files, err := sources("harness/node", "package.json")
	if err != nil {
		return nil, err
	}
	var manifest map[string]any
	return manifest, json.Unmarshal(files[0].data, &manifest)
}

func (r *release) addNodePackage(manifest map[string]any, files []file) error {
	manifest["version"] = r.nodeVersion()
	data, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	files = append(append(files, r.legal...), file{name: "package.json", data: data})
	return r.add(fmt.Sprintf("%s-%s.tgz", manifest["name"], r.nodeVersion()), tarball, under("package", files))
}
