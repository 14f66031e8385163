package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A file is one member of a package.
type file struct {
	name       string
	data       []byte
	executable bool
}

// modified is every member's time, so that one commit always gives the same bytes.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// under returns files as they are named inside a folder.
func under(folder string, files []file) []file {
	moved := slices.Clone(files)
	for i := range moved {
		moved[i].name = folder + "/" + moved[i].name
	}
	return moved
}

// sources reads the files that some patterns match below a folder, and names them from there.
func sources(folder string, patterns ...string) ([]file, error) {
	var files []file
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are valid
		if names == nil {
			return nil, fmt.Errorf("%s has no %s; run this from the top of the repository", folder, pattern)
		}
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				return nil, err
			}
			files = append(files, file{name: name, data: data, executable: bytes.HasPrefix(data, []byte("#!"))})
		}
	}
	return files, nil
}

// legalFiles returns our licence, and those of Go and of each module that is linked in.
func legalFiles() ([]file, error) {
	const modules = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	listing, err := exec.Command("go", "list", "-deps", "-f", modules, "./cmd/tmuxsim").Output()
	if err != nil {
		return nil, fmt.Errorf("listing the modules: %w", err)
	}
	var notices []byte
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listing)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		licences, err := sources(dir, "[Ll][Ii][Cc][Ee][Nn]*")
		if err != nil {
			return nil, err
		}
		more, _ := sources(dir, "NOTICE*") // few have one
		notices = fmt.Appendf(notices, "== %s\n\n", module)
		for _, f := range append(licences, more...) {
			notices = fmt.Appendf(notices, "%s\n", f.data)
		}
	}
	files, err := sources(".", "LICENSE")
	return append(files, file{name: "NOTICES", data: notices}), err
}

func tarball(files []file) ([]byte, error) {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: modified}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return packed.Bytes(), err
}

func zipped(files []file) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode())
		member, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
