package file

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// MaxFiles is the most rule files that a folder may hold.
const MaxFiles = 200

// Layer is one rule file as it is on disk.
type Layer struct {
	// Name is the file's name within its folder.
	Name string
	// Data is cut just past the limit, which rules.Parse then reports.
	Data []byte
	// Err is set where the file cannot be read. Treat it as a broken file, not
	// as an absent one: it may hold redact patterns.
	Err error
}

// Folder is a folder of rule files. It is safe for concurrent use.
type Folder struct {
	path string

	mu sync.Mutex
	// names are those of the last listing that worked.
	names []string
}

// NewFolder returns the folder at path. An empty path gives one with no files.
func NewFolder(path string) *Folder { return &Folder{path: path} }

// Layers reads the files anew, in the order of their names, so that an edit
// holds from the next call. While the folder cannot be listed, each file that
// it last held has an Err; if it held none, a layer named "." has.
func (f *Folder) Layers() []Layer {
	if f.path == "" {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	names, err := ListFolder(f.path)
	if err == nil {
		f.names = names
	} else if len(f.names) == 0 {
		return []Layer{{Name: ".", Err: err}}
	}
	var layers []Layer
	for _, name := range f.names {
		layer := Layer{Name: name, Err: err}
		if err == nil {
			layer.Data, layer.Err = ReadFile(filepath.Join(f.path, name))
		}
		layers = append(layers, layer)
	}
	return layers
}

// ListFolder returns the names of the rule files in a folder, sorted. It leaves out
// hidden ones, which editors and Kubernetes put beside the real ones.
func ListFolder(path string) ([]string, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("list the rule folder: %w", err)
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		isYAML := slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
		if isYAML && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	if len(names) > MaxFiles {
		return nil, fmt.Errorf("the rule folder %s has %d files; the limit is %d, so join some", path, len(names), MaxFiles)
	}
	return names, nil
}

// ReadFile is Read for the file at path.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("rule file %s: %w", path, fs.ErrNotExist)
	}
	if err != nil {
		return nil, fmt.Errorf("read the rule file: %w", err)
	}
	defer file.Close()
	return Read(file)
}

// Read returns a rule file's bytes, and stops just past the limit.
func Read(file io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read the rule file: %w", err)
	}
	return data, nil
}
