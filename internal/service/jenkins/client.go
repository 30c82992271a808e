// Package jenkins follows the URL of a status or check to a Jenkins build and its
// logs. It asks only below a configured root. Every error of a request is a *ci.Fault.
package jenkins

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/settings"
)

// Client reads from any number of servers. It is safe for concurrent use.
type Client struct {
	// servers has the longest roots first, as one may lie below another.
	servers []*server
}

// New makes no request.
func New(configs []settings.Jenkins) (*Client, error) {
	c := &Client{}
	for _, config := range configs {
		s, err := newServer(config)
		if err != nil {
			return nil, err
		}
		c.servers = append(c.servers, s)
	}
	slices.SortStableFunc(c.servers, func(a, b *server) int { return len(b.public.parts) - len(a.public.parts) })
	return c, nil
}

// Knows reports whether a URL lies below the root of a configured server.
func (c *Client) Knows(link string) bool { return c.serverOf(link) != nil }

func (c *Client) serverOf(link string) *server {
	for _, s := range c.servers {
		if _, ok := s.below(link); ok {
			return s
		}
	}
	return nil
}

// locate finds the builds that a link may mean. Only a link that the user typed
// may lead to a server that is not configured, which then gets no credentials.
func (c *Client) locate(link string, typed bool) (*server, []ref, error) {
	s := c.serverOf(link)
	if root, isBuild := guessRoot(link); s == nil && typed && isBuild {
		var err error
		if s, err = newServer(settings.Jenkins{URL: root}); err != nil {
			return nil, nil, err
		}
	}
	if s == nil {
		return nil, nil, unknownServer(link)
	}
	rest, _ := s.below(link)
	refs := parseRefs(rest)
	if len(refs) == 0 || refs[0].run == "" {
		return nil, nil, &ci.Fault{Reason: "the link leads to Jenkins, but not to a build", Err: ci.ErrNotFound}
	}
	return s, refs, nil
}

func unknownServer(link string) *ci.Fault {
	if strings.Contains(link, "://unconfigured-jenkins-location/") {
		return &ci.Fault{Reason: "the link is broken, as Jenkins' own URL is not set in its system settings", Err: ci.ErrUnknownServer}
	}
	return &ci.Fault{Reason: "the bot is not configured for that server", Err: ci.ErrUnknownServer}
}

// Build returns the build that a status of the commit links to. It fails with
// ci.ErrUntrusted unless the build is known to belong to the repository.
func (c *Client) Build(ctx context.Context, repo ci.Repo, sha, link string) (ci.Build, error) {
	s, refs, err := c.locate(link, false)
	if err != nil {
		return ci.Build{}, err
	}
	r, err := firstFound(refs, func(at ref) (*run, error) { return s.fetchOwned(ctx, repo, sha, at) })
	if err != nil {
		return ci.Build{}, err
	}
	if refs[0].number() == 0 && !r.namesCommit(sha) {
		return ci.Build{}, &ci.Fault{Reason: "the link leads to a job's latest build, which is of another commit", Err: ci.ErrUntrusted}
	}
	return r.build(repo, sha), nil
}

// Open returns the build at a URL that the user typed, whatever it built.
func (c *Client) Open(ctx context.Context, link string) (ci.Build, error) {
	r, err := c.fetch(ctx, link, true)
	if err != nil {
		return ci.Build{}, err
	}
	return r.build("", ""), nil
}

// reread returns the present state of a build that this package handed out.
func (c *Client) reread(ctx context.Context, build ci.Build) (*run, error) {
	return c.fetch(ctx, build.URL, build.Repo == "")
}

func (c *Client) fetch(ctx context.Context, link string, typed bool) (*run, error) {
	s, refs, err := c.locate(link, typed)
	if err != nil {
		return nil, err
	}
	return firstFound(refs, func(at ref) (*run, error) { return s.fetch(ctx, at) })
}

// firstFound settles an ambiguous link. If no reading holds, the likeliest one's error is returned.
func firstFound(refs []ref, fetch func(ref) (*run, error)) (*run, error) {
	r, err := fetch(refs[0])
	if len(refs) > 1 && (errors.Is(err, ci.ErrNotFound) || errors.Is(err, ci.ErrUntrusted)) {
		if other, otherErr := firstFound(refs[1:], fetch); !ci.IsPermanent(otherErr) {
			return other, otherErr
		}
	}
	return r, err
}
