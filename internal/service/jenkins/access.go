package jenkins

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
)

// Access is what a server shows to the bot.
type Access struct {
	Anonymous bool
	// Jobs counts the jobs and folders at the top.
	Jobs int
	// OwnURL is the root that Jenkins puts in its links, if it tells one that is not configured.
	OwnURL string
	// Missing lists the jobs and folders that the settings name and the bot cannot see.
	Missing []string
}

// Access signs in to the configured server with that root.
func (c *Client) Access(ctx context.Context, root string) (Access, error) {
	s := c.serverOf(root)
	if s == nil {
		return Access{}, unknownServer(root)
	}
	top, err := api[struct {
		URL  string
		Jobs []struct{ Name string }
	}](ctx, s, "", "url,jobs[name]")
	if err != nil {
		return Access{}, err
	}
	access := Access{Jobs: len(top.Jobs)}
	if rest, below := s.below(top.URL); !below || len(rest) > 0 {
		access.OwnURL = top.URL
	}
	who, err := api[struct{ Anonymous bool }](ctx, s, "whoAmI/", "anonymous")
	access.Anonymous = s.Token == "" || err == nil && who.Anonymous
	for _, name := range s.namedItems() {
		_, err := api[struct{}](ctx, s, ref{job: strings.Split(name, "/")}.jobPath(), "name")
		if errors.Is(err, ci.ErrNotFound) || errors.Is(err, ci.ErrDenied) {
			access.Missing = append(access.Missing, name)
		} else if err != nil {
			return access, err
		}
	}
	return access, nil
}

// namedItems lists the jobs in the settings, and of each glob the folder that it is in.
func (s *server) namedItems() []string {
	names := slices.Concat(slices.Collect(maps.Values(s.Jobs))...)
	for pullJob, branchJob := range s.Pairs {
		names = append(names, pullJob, branchJob)
	}
	for i, name := range names {
		if wild := strings.IndexAny(name, "*?[{"); wild >= 0 {
			name = name[:strings.LastIndexByte(name[:wild], '/')+1]
		}
		names[i] = strings.Trim(name, "/")
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}
