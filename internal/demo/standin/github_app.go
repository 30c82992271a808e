package standin

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v4"
	gh "github.com/google/go-github/v57/github"
)

// The App that GitHub knows from the start. It is installed on every owner.
const (
	AppID    = 4242
	AppLogin = "citriage[bot]"
)

// App is the GitHub App's registration.
type App struct {
	Slug        string
	Owner       string
	Public      bool
	Permissions map[string]string
	// Accepted, if set, are the permissions that installations show instead.
	Accepted map[string]string
	Events   []string
	// WebhookURL is empty for an App with no webhook.
	WebhookURL    string
	WebhookSecret string
	// LastDelivery is the status with which the webhook was last answered, if ever.
	LastDelivery int
	TokenLife    time.Duration
}

func defaultApp() App {
	return App{
		Slug: "citriage", Owner: "acme", TokenLife: time.Hour, WebhookURL: "https://citriage.example/webhook",
		Events: []string{"check_run", "issue_comment", "pull_request", "status"},
		Permissions: map[string]string{
			"actions": "write", "checks": "read", "contents": "read", "issues": "read",
			"metadata": "read", "pull_requests": "write", "statuses": "read",
		},
	}
}

var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

// AppKey returns the App's private key as PEM. It is made anew in each process.
func AppKey() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())}))
}

// App returns the App's registration.
func (g *GitHub) App() App {
	g.mu.Lock()
	defer g.mu.Unlock()
	app := g.app
	app.Permissions, app.Events = maps.Clone(app.Permissions), slices.Clone(app.Events)
	return app
}

// EditApp changes the App's registration.
func (g *GitHub) EditApp(edit func(*App)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	edit(&g.app)
}

// Uninstall removes the App from an owner.
func (g *GitHub) Uninstall(owner string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.accountOf(owner).removed = true
}

// Install puts the App on an owner anew, under a new id.
func (g *GitHub) Install(owner string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.accountOf(owner).removed = true
	g.accounts[strings.ToLower(owner)] = &account{quota: hourlyQuota, installation: g.nextID(), owner: owner}
}

// asApp checks the App's JWT.
func asApp(handle handler) handler {
	return func(c *call) reply {
		var claims jwt.RegisteredClaims
		_, err := jwt.ParseWithClaims(c.credential(), &claims,
			func(*jwt.Token) (any, error) { return &appKey().PublicKey, nil }, jwt.WithValidMethods([]string{"RS256"}))
		if err != nil || claims.Issuer != strconv.Itoa(AppID) || claims.ExpiresAt == nil || time.Until(claims.ExpiresAt.Time) > 10*time.Minute {
			return refusal(http.StatusUnauthorized, "A JSON web token could not be decoded")
		}
		return conditional(c, handle(c))
	}
}

// grant is how both the App and an installation are shown.
type grant struct {
	ID          int64             `json:"id"`
	Slug        string            `json:"slug,omitempty"`
	URL         string            `json:"html_url"`
	Owner       *gh.User          `json:"owner,omitempty"`
	Account     *gh.User          `json:"account,omitempty"`
	Permissions map[string]string `json:"permissions"`
	Events      []string          `json:"events"`
}

func (a App) page() string { return webURL + "/apps/" + a.Slug }

func getApp(c *call) reply {
	app := c.github.app
	return ok(grant{ID: AppID, Slug: app.Slug, URL: app.page(), Owner: user(app.Owner), Permissions: app.Permissions, Events: app.Events})
}

func getHook(c *call) reply {
	if c.github.app.WebhookURL == "" {
		return notFound()
	}
	return ok(gh.HookConfig{URL: &c.github.app.WebhookURL, ContentType: new("json"), Secret: new("********")})
}

func listHookDeliveries(c *call) reply {
	var deliveries []gh.HookDelivery
	if status := c.github.app.LastDelivery; status != 0 {
		deliveries = append(deliveries, gh.HookDelivery{StatusCode: &status, Status: new(http.StatusText(status))})
	}
	return list(c, deliveries)
}

func (g *GitHub) installation(a *account) grant {
	permissions := g.app.Accepted
	if permissions == nil {
		permissions = g.app.Permissions
	}
	return grant{
		ID: a.installation, URL: webURL + "/settings/installations/" + strconv.FormatInt(a.installation, 10),
		Account: user(a.owner), Permissions: permissions, Events: g.app.Events,
	}
}

func (g *GitHub) installed() []*account {
	accounts := slices.DeleteFunc(slices.Collect(maps.Values(g.accounts)), func(a *account) bool { return a.installation == 0 || a.removed })
	slices.SortFunc(accounts, func(a, b *account) int { return cmp.Compare(a.installation, b.installation) })
	return accounts
}

func listInstallations(c *call) reply {
	var installations []grant
	for _, a := range c.github.installed() {
		installations = append(installations, c.github.installation(a))
	}
	return list(c, installations)
}

func findInstallation(c *call) reply {
	repo := c.github.findRepo(c.PathValue("owner") + "/" + c.PathValue("name"))
	if repo == nil || c.github.accountOf(repo.owner()).removed {
		return notFound()
	}
	return ok(c.github.installation(c.github.accountOf(repo.owner())))
}

func issueToken(c *call) reply {
	g := c.github
	for _, a := range g.installed() {
		if a.installation == c.number("installation") {
			text, expires := "ghs_"+rand.Text(), stamp(time.Now().Add(g.app.TokenLife))
			g.tokens[text] = &token{account: a, login: g.app.Slug + "[bot]", expires: expires.Time}
			return jsonReply(http.StatusCreated, gh.InstallationToken{Token: &text, ExpiresAt: expires})
		}
	}
	return notFound()
}

// registerApp takes a manifest as if the person had agreed at once. It replaces the App.
func registerApp(c *call) reply {
	var manifest struct {
		Name, URL   string
		Public      bool
		Hook        struct{ URL string } `json:"hook_attributes"`
		RedirectURL string               `json:"redirect_url"`
		Permissions map[string]string    `json:"default_permissions"`
		Events      []string             `json:"default_events"`
	}
	err := json.Unmarshal([]byte(c.PostFormValue("manifest")), &manifest)
	if err != nil || manifest.URL == "" || manifest.RedirectURL == "" || len(manifest.Events) > 0 && manifest.Hook.URL == "" {
		return textReply(http.StatusUnprocessableEntity, "text/html", "Invalid GitHub App configuration")
	}
	c.github.app = App{
		Slug: strings.ToLower(strings.ReplaceAll(manifest.Name, " ", "-")), Owner: cmp.Or(c.PathValue("org"), TokenUser),
		Public: manifest.Public, Permissions: manifest.Permissions, Events: manifest.Events,
		WebhookURL: manifest.Hook.URL, TokenLife: time.Hour,
	}
	if manifest.Hook.URL != "" {
		c.github.app.WebhookSecret = rand.Text()
	}
	code := rand.Text()
	c.github.manifests[code] = true
	return redirect(http.StatusFound, manifest.RedirectURL+"?"+url.Values{"code": {code}, "state": {c.query("state")}}.Encode())
}

func convertManifest(c *call) reply {
	if !c.github.manifests[c.PathValue("code")] {
		return notFound()
	}
	delete(c.github.manifests, c.PathValue("code"))
	app := c.github.app
	return jsonReply(http.StatusCreated, gh.AppConfig{
		ID: new(int64(AppID)), Slug: &app.Slug, Owner: user(app.Owner), HTMLURL: new(app.page()),
		WebhookSecret: optional(app.WebhookSecret), PEM: new(AppKey()),
	})
}
