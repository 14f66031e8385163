// Command dist builds what a release publishes: for each platform an archive, a wheel and an npm
// tarball, and the npm package that depends on those. It needs only Go. `make dist` runs it.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A platform is one that releases are built for, in each ecosystem's words.
type platform struct {
	goos   string
	goarch string
	// cpu is Node.js's name for goarch.
	cpu string
	// wheelTags are Python's. The binary is static, so it suits any C library.
	wheelTags []string
}

// Go 1.26 needs macOS 12.
var platforms = []platform{
	{"linux", "amd64", "x64", []string{"manylinux2014_x86_64", "manylinux_2_17_x86_64", "musllinux_1_1_x86_64"}},
	{"linux", "arm64", "arm64", []string{"manylinux2014_aarch64", "manylinux_2_17_aarch64", "musllinux_1_1_aarch64"}},
	{"darwin", "amd64", "x64", []string{"macosx_12_0_x86_64"}},
	{"darwin", "arm64", "arm64", []string{"macosx_12_0_arm64"}},
}

// A release is what all of its packages share.
type release struct {
	// version is the binary's own, such as v1.2.3.
	version string
	// legal are the licence, and the notices of what is linked in.
	legal []file
	// built are the packages so far.
	built []file
}

func main() {
	out := flag.String("out", "dist", "the `folder` to write to")
	native := flag.Bool("native", false, "build only for this machine")
	flag.Parse()
	log.SetFlags(0)
	targets := slices.DeleteFunc(slices.Clone(platforms), func(p platform) bool {
		return *native && (p.goos != runtime.GOOS || p.goarch != runtime.GOARCH)
	})
	if err := build(*out, targets); err != nil {
		log.Fatal("dist: ", err)
	}
}

func build(out string, targets []platform) error {
	legal, err := legalFiles()
	if err != nil {
		return err
	}
	r := &release{legal: legal}
	for _, p := range targets {
		binary, err := r.compile(p)
		if err != nil {
			return err
		}
		for _, pack := range []func(platform, []byte) error{r.packArchive, r.packWheel, r.packNodeBinary} {
			if err := pack(p, binary); err != nil {
				return err
			}
		}
	}
	if err := r.packNode(); err != nil {
		return err
	}
	return r.write(out)
}

// compile returns a platform's binary, and notes the version that Go took from the commit's tag.
func (r *release) compile(p platform) ([]byte, error) {
	dir, err := os.MkdirTemp("", "tmuxsim-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "tmuxsim")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s", "-o", path, "./cmd/tmuxsim")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.goos, "GOARCH="+p.goarch)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w", p.goos, p.goarch, err)
	}
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r.version = info.Main.Version
	if !strings.HasPrefix(r.version, "v") { // outside a git clone there is none
		r.version = unversioned
	}
	return os.ReadFile(path)
}

// unversioned packages accept any binary.
const unversioned = "v0.0.0"

func (r *release) packArchive(p platform, binary []byte) error {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	files := append(
		[]file{{name: "tmuxsim", data: binary, executable: true}, {name: "README.md", data: readme}},
		r.legal...)
	return r.add(fmt.Sprintf("tmuxsim_%s_%s.tar.gz", p.goos, p.goarch), tarball, files)
}

func (r *release) add(name string, pack func([]file) ([]byte, error), files []file) error {
	data, err := pack(files)
	r.built = append(r.built, file{name: name, data: data})
	return err
}

func (r *release) write(out string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, f := range r.built {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(f.data), f.name)
		if err := os.WriteFile(filepath.Join(out, f.name), f.data, 0o666); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), sums.Bytes(), 0o666)
}
