package standin

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// The credentials that GitHub knows from the start.
const (
	// Token is TokenUser's, and reaches every repository.
	Token     = "standin-user-token"
	TokenUser = "triage-account"
	// JobToken is such as Actions gives to a job: it may not ask for /user.
	JobToken = "standin-job-token"

	actionsLogin = "github-actions[bot]"
	hourlyQuota  = 5000
	// inFlightTime excuses the requests that were on their way when a limit began.
	inFlightTime = 500 * time.Millisecond
)

// account is what a rate limit applies to: a user or an installation.
type account struct {
	installation int64
	owner        string
	removed      bool

	quota, used int
	reset       time.Time
	// limit is the latest one injected. It lasts from since to until.
	limit        Fault
	since, until time.Time
}

type token struct {
	account *account
	login   string
	// expires is zero for a token that lasts.
	expires time.Time
}

func (g *GitHub) accountOf(name string) *account {
	name = strings.ToLower(name)
	if g.accounts[name] == nil {
		g.accounts[name] = &account{quota: hourlyQuota}
	}
	return g.accounts[name]
}

// SetQuota sets the requests left this hour to TokenUser, or to the installation on an owner.
func (g *GitHub) SetQuota(name string, left int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	a := g.accountOf(name)
	a.quota, a.used = left, 0
}

// Counted returns how many of the recorded requests cost rate limit.
func (g *GitHub) Counted() int { return g.count(func(r Request) bool { return r.Counted }) }

// Disobeyed returns how many of the recorded requests came over half a second into a rate limit.
func (g *GitHub) Disobeyed() int { return g.count(func(r Request) bool { return r.Early }) }

func (g *GitHub) count(is func(Request) bool) (n int) {
	for _, request := range g.Requests("") {
		if is(request) {
			n++
		}
	}
	return n
}

// ExpireTokens ends the life of every installation token issued so far.
func (g *GitHub) ExpireTokens() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, t := range g.tokens {
		t.expire()
	}
}

func (t *token) expire() {
	if t != nil && !t.expires.IsZero() {
		t.expires = time.Now().Add(-time.Second)
	}
}

func (t *token) valid() bool {
	return t != nil && !t.account.removed && (t.expires.IsZero() || time.Now().Before(t.expires))
}

func (c *call) credential() string {
	_, credential, _ := strings.Cut(c.Request.Header.Get("Authorization"), " ")
	return credential
}

// withToken checks the caller's token and charges its rate limit.
func withToken(handle handler) handler {
	return func(c *call) reply {
		c.token = c.github.tokens[c.credential()]
		if c.fault.Kind == ExpiredToken {
			c.token.expire()
		}
		if !c.token.valid() {
			return refusal(http.StatusUnauthorized, "Bad credentials")
		}
		a := c.token.account
		r, refused := a.refuse(c.fault)
		if refused {
			return r
		}
		r = conditional(c, handle(c))
		if r.counted = r.status != http.StatusNotModified; r.counted {
			a.used++
		}
		return withQuota(r, a.quota-a.used, a.reset)
	}
}

func withQuota(r reply, left int, reset time.Time) reply {
	r.header.Set("X-RateLimit-Limit", strconv.Itoa(hourlyQuota))
	r.header.Set("X-RateLimit-Remaining", strconv.Itoa(left))
	r.header.Set("X-RateLimit-Reset", strconv.FormatInt(reset.Unix(), 10))
	return r
}

// refuse answers for the account's limits, after starting the one that fault asks for.
func (a *account) refuse(fault *Fault) (r reply, refused bool) {
	now := time.Now()
	if now.After(a.reset) {
		a.used, a.reset = 0, now.Add(time.Hour).Truncate(time.Second)
	}
	switch {
	case now.Before(a.until):
	case a.used >= a.quota:
		return withQuota(refusal(http.StatusForbidden, "API rate limit exceeded"), 0, a.reset), true
	case fault.Kind == PrimaryLimit:
		a.limit, a.since, a.until = *fault, now, now.Add(cmp.Or(fault.For, time.Second)+time.Second).Truncate(time.Second)
	case fault.Kind == SecondaryLimit:
		a.limit, a.since, a.until = *fault, now, now.Add(cmp.Or(fault.For, time.Second))
	default:
		return reply{}, false
	}
	status := cmp.Or(a.limit.Status, http.StatusForbidden)
	if a.limit.Kind == PrimaryLimit {
		r = withQuota(refusal(status, "API rate limit exceeded"), 0, a.until)
	} else {
		r = withQuota(refusal(status, "You have exceeded a secondary rate limit."), a.quota-a.used, a.reset)
		r.header.Set("Retry-After", strconv.Itoa(int((a.until.Sub(now)+time.Second-1)/time.Second)))
	}
	r.early = now.Sub(a.since) > inFlightTime
	return r, true
}

// inRepo finds the repository, which an installation sees only if it is its owner's.
func inRepo(permission string, handle handler) handler {
	return func(c *call) reply {
		c.repo = c.github.findRepo(c.PathValue("owner") + "/" + c.PathValue("name"))
		a := c.token.account
		if c.repo == nil || a.installation != 0 && !strings.EqualFold(a.owner, c.repo.owner()) {
			return notFound()
		}
		needed := "write"
		if c.Method == http.MethodGet {
			needed = "read"
		}
		if held := c.github.app.Permissions[permission]; a.installation != 0 && held != "write" && held != needed {
			r := refusal(http.StatusForbidden, "Resource not accessible by integration")
			r.header.Set("X-Accepted-GitHub-Permissions", permission+"="+needed)
			return r
		}
		return handle(c)
	}
}

func currentUser(c *call) reply {
	if c.token.login != TokenUser {
		return refusal(http.StatusForbidden, "Resource not accessible by integration")
	}
	r := ok(user(TokenUser))
	r.header.Set("X-OAuth-Scopes", "repo")
	return r
}

func viewer(c *call) reply {
	return textReply(http.StatusOK, "application/json", `{"data":{"viewer":{"login":`+strconv.Quote(c.token.login)+`}}}`)
}
