package bot

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
)

// foreignFolders hold code that is not the repository's, whatever its files are called.
var foreignFolders = []string{"site-packages/", "dist-packages/", "node_modules/", "/lib/python", "/usr/lib/", "/usr/local/", "/usr/include/", "/.cargo/", "/pkg/mod/", "/gems/"}

// prFiles knows the files of a pull request's head commit, and asks for each list once.
type prFiles struct {
	bot     *Bot
	attempt *attempt
	pr      ci.PR

	changes memo[[]ci.ChangedFile]
	tree    memo[listing]
}

func (pf *prFiles) changed(ctx context.Context) []ci.ChangedFile {
	return pf.changes.get("", func() []ci.ChangedFile {
		files, err := pf.bot.GitHub.ChangedFiles(ctx, pf.pr.Repo, pf.pr.Number)
		pf.attempt.tolerate(ctx, "list the changed files", err)
		return files
	})
}

// locate links the causes that point into the repository.
func (pf *prFiles) locate(ctx context.Context, causes []ci.Cause) {
	for i, cause := range causes {
		at := cause.Finding().Location
		if at == nil {
			continue
		}
		file := pf.repoPath(ctx, path.Clean(strings.ReplaceAll(at.File, `\`, "/")))
		if file == "" {
			continue
		}
		causes[i].Source = &ci.Source{Path: file, Line: at.Line, URL: pf.fileURL(file), Touched: pf.touches(ctx, file)}
		if at.Line > 0 {
			causes[i].Source.URL += fmt.Sprint("#L", at.Line)
		}
	}
}

func (pf *prFiles) touches(ctx context.Context, file string) bool {
	return slices.ContainsFunc(pf.changed(ctx), func(f ci.ChangedFile) bool { return f.Path == file && !f.Removed })
}

func (pf *prFiles) fileURL(file string) string {
	return pf.pr.RepoURL + (&url.URL{Path: "/blob/" + pf.pr.HeadSHA + "/" + file}).EscapedPath()
}

// repoPath returns the head commit's file that a log's path means, or "".
func (pf *prFiles) repoPath(ctx context.Context, logged string) string {
	if slices.ContainsFunc(foreignFolders, func(folder string) bool { return strings.Contains(logged, folder) }) {
		return ""
	}
	if pf.touches(ctx, logged) {
		return logged
	}
	key := digest(string(pf.pr.Repo), pf.pr.HeadSHA, logged)
	if file, known := pf.bot.sourcePaths.Get(key); known {
		return file
	}
	tree := pf.tree.get("", func() (tree listing) {
		tree.paths, tree.err = pf.bot.GitHub.Paths(ctx, pf.pr.Repo, pf.pr.HeadSHA)
		pf.attempt.tolerate(ctx, "list the commit's files", tree.err)
		return tree
	})
	if tree.err != nil && !ci.IsPermanent(tree.err) {
		return ""
	}
	file := matchPath(tree.paths, logged)
	if tree.err != nil {
		file = pf.guessPath(ctx, logged)
	}
	pf.bot.sourcePaths.Add(key, file)
	return file
}

type listing struct {
	paths []string
	err   error
}

// guessPath serves where GitHub will not list the commit's files. Tools print paths from the repository's top.
func (pf *prFiles) guessPath(ctx context.Context, logged string) string {
	var changed []string
	for _, file := range pf.changed(ctx) {
		if !file.Removed {
			changed = append(changed, file.Path)
		}
	}
	if file := matchPath(changed, logged); file != "" || !fs.ValidPath(logged) || strings.ContainsAny(logged, ":<") {
		return file
	}
	return logged
}

// matchPath allows for a path that begins with the workspace, and for one that is
// relative to a folder of the repository if only one file fits.
func matchPath(paths []string, logged string) string {
	absolute := strings.HasPrefix(logged, "/") || strings.Contains(logged, ":/")
	var longest string
	var below []string
	for _, file := range paths {
		switch {
		case file == logged:
			return file
		case absolute && strings.HasSuffix(logged, "/"+file) && len(file) > len(longest):
			longest = file
		case strings.HasSuffix(file, "/"+logged):
			below = append(below, file)
		}
	}
	if len(below) == 1 {
		return below[0]
	}
	return longest
}
