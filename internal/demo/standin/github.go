package standin

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v57/github"
)

const (
	apiPath = "/api/v3"
	// webURL is the root of the links that are meant for people.
	webURL = "https://github.example"
)

// GitHub stands in for GitHub's REST API, its webhooks and its log storage.
type GitHub struct {
	server
	// APIURL has the form of an Enterprise Server's.
	APIURL string

	routes     *http.ServeMux
	lastID     int64
	repos      []*Repo
	app        App
	manifests  map[string]bool
	accounts   map[string]*account
	tokens     map[string]*token
	deliveries []Delivery
	logLinks   map[string]logLink
}

// StartGitHub starts a GitHub with no repositories. It knows Token, JobToken and one App.
func StartGitHub() (*GitHub, error) {
	g := &GitHub{
		lastID: 1000, app: defaultApp(), manifests: map[string]bool{},
		accounts: map[string]*account{}, logLinks: map[string]logLink{},
	}
	g.tokens = map[string]*token{
		Token:    {account: g.accountOf(TokenUser), login: TokenUser},
		JobToken: {account: g.accountOf(actionsLogin), login: actionsLogin},
	}
	g.routes = g.newRoutes()
	err := g.start(g.route)
	g.APIURL = g.origin + apiPath + "/"
	return g, err
}

func (g *GitHub) nextID() int64 {
	g.lastID++
	return g.lastID
}

// call is one request to the API.
type call struct {
	*http.Request
	github *GitHub
	fault  *Fault
	token  *token
	repo   *Repo
	reply  reply
}

// A call passes through the ServeMux in the place of a ResponseWriter.
func (c *call) Header() http.Header         { return http.Header{} }
func (c *call) Write(p []byte) (int, error) { return len(p), nil }
func (c *call) WriteHeader(int)             {}

func (c *call) number(name string) int64 {
	number, _ := strconv.ParseInt(c.PathValue(name), 10, 64)
	return number
}

func (c *call) query(name string) string { return c.URL.Query().Get(name) }

func decodeBody[T any](c *call) (value T, ok bool) {
	err := json.NewDecoder(c.Body).Decode(&value)
	return value, err == nil
}

func (g *GitHub) route(req *http.Request, fault *Fault) reply {
	c := &call{github: g, fault: fault, reply: notFound()}
	g.routes.ServeHTTP(c, req)
	return c.reply
}

type handler func(*call) reply

func (g *GitHub) newRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	add := func(pattern string, handle handler) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, req *http.Request) {
			c := w.(*call)
			c.Request = req
			c.reply = handle(c)
		})
	}
	for pattern, handle := range map[string]handler{
		"GET /logs/{signature}":                                       downloadLog,
		"POST /settings/apps/new":                                     registerApp,
		"POST /organizations/{org}/settings/apps/new":                 registerApp,
		"POST /api/graphql":                                           withToken(viewer),
		"GET /api/v3/user":                                            withToken(currentUser),
		"GET /api/v3/user/repos":                                      withToken(listUserRepos),
		"GET /api/v3/installation/repositories":                       withToken(listInstallationRepos),
		"POST /api/v3/app-manifests/{code}/conversions":               convertManifest,
		"GET /api/v3/app":                                             asApp(getApp),
		"GET /api/v3/app/hook/config":                                 asApp(getHook),
		"GET /api/v3/app/hook/deliveries":                             asApp(listHookDeliveries),
		"GET /api/v3/app/installations":                               asApp(listInstallations),
		"GET /api/v3/repos/{owner}/{name}/installation":               asApp(findInstallation),
		"POST /api/v3/app/installations/{installation}/access_tokens": asApp(issueToken),
	} {
		add(pattern, handle)
	}
	for _, r := range repoRoutes() {
		add(r.method+" "+apiPath+"/repos/{owner}/{name}"+r.path, withToken(inRepo(r.permission, r.handle)))
	}
	return mux
}

type repoRoute struct {
	method, path string
	// permission is the one that an App needs: to read for GET, else to write.
	permission string
	handle     handler
}

func repoRoutes() []repoRoute {
	const get, post = http.MethodGet, http.MethodPost
	return []repoRoute{
		{get, "", "metadata", getRepo},
		{get, "/collaborators/{user}/permission", "metadata", getPermission},
		{get, "/contents/{path...}", "contents", getContents},
		{get, "/git/trees/{sha}", "contents", getTree},
		{get, "/commits", "contents", listCommits},
		{get, "/commits/{sha}/pulls", "pull_requests", listPullsOfCommit},
		{get, "/commits/{sha}/status", "statuses", getCombinedStatus},
		{get, "/commits/{sha}/check-runs", "checks", listCheckRuns},
		{get, "/check-runs/{id}/annotations", "checks", listAnnotations},
		{get, "/pulls", "pull_requests", listPulls},
		{get, "/pulls/{number}", "pull_requests", inPR(getPull)},
		{get, "/pulls/{number}/commits", "pull_requests", inPR(listPullCommits)},
		{get, "/pulls/{number}/files", "pull_requests", inPR(listPullFiles)},
		{get, "/issues/{number}/comments", "pull_requests", inPR(listComments)},
		{post, "/issues/{number}/comments", "pull_requests", inPR(createComment)},
		{get, "/issues/comments", "pull_requests", listRepoComments},
		{http.MethodPatch, "/issues/comments/{id}", "pull_requests", onComment(editComment)},
		{http.MethodDelete, "/issues/comments/{id}", "pull_requests", onComment(deleteComment)},
		{post, "/issues/comments/{id}/reactions", "pull_requests", onComment(react)},
		{get, "/actions/runs", "actions", listWorkflowRuns},
		{get, "/actions/jobs/{id}", "actions", onJob(getJob)},
		{get, "/actions/jobs/{id}/logs", "actions", onJob(linkLog)},
		{post, "/actions/jobs/{id}/rerun", "actions", onJob(rerunJob)},
		{post, "/actions/runs/{id}/rerun-failed-jobs", "actions", rerunFailed},
	}
}

func refusal(status int, message string) reply {
	return jsonReply(status, map[string]string{"message": message})
}

func notFound() reply { return refusal(http.StatusNotFound, "Not Found") }

func ok[T any](value T) reply { return jsonReply(http.StatusOK, value) }

// paged answers with one page of entries, inside whatever wrap puts around them.
func paged[T, Body any](c *call, entries []T, wrap func([]T) Body) reply {
	size, err := strconv.Atoi(c.query("per_page"))
	if err != nil || size < 1 {
		size = 30
	}
	size = min(size, 100)
	page, _ := strconv.Atoi(c.query("page"))
	page = max(page, 1)
	start := min((page-1)*size, len(entries))
	end := min(start+size, len(entries))
	r := ok(wrap(append([]T{}, entries[start:end]...)))
	if end < len(entries) {
		query := c.URL.Query()
		query.Set("page", strconv.Itoa(page+1))
		r.header.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, c.github.origin, c.URL.Path, query.Encode()))
	}
	return r
}

func list[T any](c *call, entries []T) reply {
	return paged(c, entries, func(page []T) []T { return page })
}

// conditional gives a reply its ETag, which differs from token to token, and its max-age.
func conditional(c *call, r reply) reply {
	if c.Method != http.MethodGet || r.status != http.StatusOK {
		return r
	}
	etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(append([]byte(c.Request.Header.Get("Authorization")), r.body...)))
	if c.Request.Header.Get("If-None-Match") == etag {
		r = reply{status: http.StatusNotModified, header: http.Header{}}
	}
	r.header.Set("ETag", etag)
	r.header.Set("Cache-Control", "private, max-age=60, s-maxage=60")
	r.header.Set("Vary", "Accept, Authorization, Cookie")
	return r
}

// stamp has GitHub's precision of a second.
func stamp(at time.Time) *gh.Timestamp { return &gh.Timestamp{Time: at.UTC().Truncate(time.Second)} }

func orNow(at time.Time) time.Time {
	if at.IsZero() {
		return time.Now()
	}
	return at
}

// optional makes empty text a missing field.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func user(login string) *gh.User {
	if strings.HasSuffix(login, "[bot]") {
		return &gh.User{Login: &login, Type: new("Bot")}
	}
	return &gh.User{Login: &login, Type: new("User")}
}
