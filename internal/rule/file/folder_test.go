package file

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, folder *Folder, want string) {
	t.Helper()
	var got []string
	for _, layer := range folder.Layers() {
		if layer.Err != nil {
			layer.Data = []byte("error")
		}
		got = append(got, layer.Name+"="+string(layer.Data))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("layers are %q, want %q", got, want)
	}
}

func TestLayersFollowTheDisk(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules")
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(path, name), []byte(text), 0o600)) }
	folder := NewFolder(path)
	expect(t, folder, ".=error")

	must(t, os.MkdirAll(filepath.Join(path, "old.yaml"), 0o700))
	expect(t, folder, "")

	for _, name := range []string{"b.YML", "a.yaml", ".#a.yaml", "a.yaml~", "README.md"} {
		write(name, "1")
	}
	expect(t, folder, "a.yaml=1 b.YML=1")

	write("a.yaml", "2")
	must(t, os.Remove(filepath.Join(path, "b.YML")))
	must(t, os.Symlink("a.yaml", filepath.Join(path, "c.yaml")))
	must(t, os.Symlink("gone", filepath.Join(path, "d.yaml")))
	expect(t, folder, "a.yaml=2 c.yaml=2 d.yaml=error")

	must(t, os.RemoveAll(path))
	expect(t, folder, "a.yaml=error c.yaml=error d.yaml=error")
	expect(t, NewFolder(""), "")
}

func TestReadStopsPastTheLimit(t *testing.T) {
	data, err := Read(strings.NewReader(strings.Repeat("#", 3*MaxBytes)))
	if err != nil || len(data) != MaxBytes+1 {
		t.Errorf("read %d bytes, error %v", len(data), err)
	}
}
