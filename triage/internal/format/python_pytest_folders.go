package format

import (
	"cmp"
	"path"
	"strings"
)

// folders are what a session's paths start from. pytest prints them from the working
// folder, but a test's id starts from the root. Each ends in a separator, or is unknown.
type folders struct {
	root, work string
	// project is the folder of tox.ini.
	project string
	// cache is as the header gave it.
	cache string
}

// toxCommand matches the lines on which tox gives the folder that pytest runs in.
var toxCommand = lazy(`(?:commands\w*\[\d+\] |: exit -?\d+ \([\d.]+ seconds\) |^\[\d+\] )(/[^>$]*)[>$] .*\bpy\.?test\b`)

func toxFolder(text string) string {
	if found := groupsIf(toxCommand, text, "> ", "$ "); found != nil && !strings.Contains(text, "cd ") {
		return asFolder(found[1])
	}
	return ""
}

func asFolder(name string) string {
	if strings.HasPrefix(name, "/") {
		return strings.TrimSuffix(name, "/") + "/"
	}
	return name + `\`
}

// readHeader reads "rootdir: /work/shop, configfile: tox.ini", and the "cachedir" before it.
func (f *folders) readHeader(text string) {
	if root, ok := strings.CutPrefix(text, "rootdir: "); ok {
		root, _, _ = strings.Cut(root, ", ")
		if f.root = asFolder(root); f.project == "." {
			f.project = f.root
		}
		return
	}
	f.cache = strings.TrimPrefix(text, "cachedir: ")
	if project, _, ok := strings.Cut(f.cache, ".tox/"); ok {
		f.project = cmp.Or(project, ".") // it is printed from the root, if it lies below it
	}
}

// id turns a test's id as it was printed into the one that pytest's reports give.
func (f folders) id(printed string) string {
	file, _, _ := strings.Cut(printed, "::")
	if f.work == "" && f.project != "" && f.project == f.root {
		// tox 3 does not print its changedir. A path that climbs out of one most often climbs to the root.
		for strings.HasPrefix(printed, "../") {
			printed = printed[len("../"):]
		}
		return printed
	}
	if work := cmp.Or(f.work, f.project); work != "" && f.root != "" && file != "" && !path.IsAbs(file) {
		if inRoot, ok := strings.CutPrefix(path.Join(work, file), f.root); ok {
			return inRoot + printed[len(file):]
		}
	}
	return printed
}

// file returns a frame's path from the top of the project, as far as that is known.
func (f folders) file(printed string) string {
	top := f.root
	if strings.HasPrefix(f.root, f.project) {
		top = cmp.Or(f.project, top)
	}
	if top != "" && f.work != top && strings.HasPrefix(f.work, top) && !path.IsAbs(printed) && !strings.HasPrefix(printed, "<") {
		if inside, ok := strings.CutPrefix(path.Join(f.work, printed), top); ok {
			return inside
		}
	}
	return strings.TrimPrefix(printed, top)
}
