package web

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/citriage/citriage/internal/demo"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/servetest"
)

// timeout only ends a test that hangs.
const timeout = 4 * time.Minute

func TestMain(m *testing.M) {
	m.Run()
	servetest.Cleanup()
}

func TestInABrowserAnUnexplainedFailureBecomesARule(t *testing.T) {
	t.Parallel()
	b := startBrowser(t)
	p := startProject(t)
	p.fail("8dae069a7157", time.Hour)
	p.fail("03c4a2b5f6b8", time.Minute)

	b.do(chromedp.Navigate(strings.Replace(p.AdminURL("/"), "//", "//anyone:"+password+"@", 1)))
	b.await("Explained by a rule\n0%")
	b.click(`//span[text()="Draft rules for them"]`)
	b.await("2 jobs")
	b.click(`//a[text()="Draft a rule"]`)
	b.await("names the cause at line")

	// A slip is reported by its line as it is typed, and the link leads there.
	b.typeAtEnd("    advise: Wait for a seat.")
	b.await(`did you mean "advice"?`)
	b.click(`//a[@data-line]`)
	b.do(chromedp.KeyEvent("    advice: Wait for a seat."))
	b.await("→ Wait for a seat.")
	rules := b.value(`document.getElementById("rules").value`)

	// An upload takes the excerpt's place, and stays for the next draft.
	upload := filepath.Join(t.TempDir(), "console.log")
	if err := os.WriteFile(upload, []byte("fixtures: fatal: the golden images are stale\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(`//input[@id="file"]`, []string{upload}))
	b.await("matches no line")
	b.click(`//button[text()="Draft a rule"]`)
	b.await("names the cause at line 1")
	if both := b.value(`document.getElementById("rules").value`); !strings.HasPrefix(both, rules) || strings.Count(both, "- id:") != 2 {
		t.Errorf("after a second draft the rules are:\n%s", both)
	}

	p.repo.Commit(standin.DefaultBranch, standin.Files{".github/triage.yaml": rules})
	if comment := p.fail("7df9456a0256", 0); !strings.Contains(comment, "Wait for a seat.") {
		t.Errorf("the rule is not at work in:\n%s", comment)
	}
	b.click(`//nav/a[text()="Unexplained"]`)
	b.await("Nothing is unexplained")

	for _, path := range []string{"/", "/playground", "/cause" + b.causeQuery(p)} {
		b.do(chromedp.EmulateViewport(360, 640), chromedp.Navigate(p.AdminURL(path)))
		if width := b.value(`String(document.documentElement.scrollWidth)`); width != "360" {
			t.Errorf("%s is %s pixels wide on a phone", path, width)
		}
	}
	b.checkConsole()
}

const password = "open-sesame"

// project is a repository on the stand-ins, with the built program serving it.
type project struct {
	*servetest.Process
	t        *testing.T
	services *demo.Services
	repo     *standin.Repo
}

func startProject(t *testing.T) project {
	services, err := demo.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(services.Close)
	repo := services.GitHub.Repo("acme/widgets")
	return project{servetest.Start(t, map[string]string{
		"CITRIAGE_GITHUB_API_URL": services.GitHub.APIURL, "CITRIAGE_GITHUB_TOKEN": standin.Token,
		"CITRIAGE_WEBHOOK_SECRET": "webhook-secret", "CITRIAGE_ADMIN_PASSWORD": password,
	}), t, services, repo}
}

// fail has a new pull request fail for want of a seat, and returns its comment.
func (p project) fail(ticket string, ago time.Duration) string {
	pr := p.repo.OpenPR(standin.NewPR{})
	log := strings.Replace(solverLog, "8dae069a7157", ticket, 1)
	p.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: "solve", Conclusion: "failure", Log: log, At: time.Now().Add(-ago)})
	if err := p.services.GitHub.Deliver(p.t.Context(), p.WebhookURL(), "webhook-secret"); err != nil {
		p.t.Fatal(err)
	}
	p.Await("the comment", func() bool { return len(pr.BotComments()) > 0 })
	p.WaitIdle()
	return pr.BotComments()[0].Body
}

type browser struct {
	t   *testing.T
	ctx context.Context
	// checkConsole fails the test if any page broke its content policy, lacked a file or threw.
	checkConsole func()
}

func startBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("Chromium is not installed: put `chromium` on the PATH, as Debian's package does")
	}
	servetest.Binary(t)
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(timeout),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b, messages := browser{t: t, ctx: ctx}, chromedp.Console(ctx)
	b.checkConsole = func() {
		b.value(`console.log("the end"); ""`)
		for message, err := range messages {
			if message.Text == "the end" {
				return
			}
			t.Errorf("the console has: %v %v", message, err)
		}
	}
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) click(xpath string) {
	b.t.Helper()
	b.do(chromedp.Click(xpath))
}

func (b browser) value(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](expression))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b browser) typeAtEnd(text string) {
	b.t.Helper()
	b.value(`{ const area = document.getElementById("rules"); area.focus(); area.selectionStart = area.value.length; "" }`)
	b.do(chromedp.KeyEvent(text))
}

func (b browser) causeQuery(p project) string {
	b.t.Helper()
	b.do(chromedp.Navigate(p.AdminURL("/")))
	return b.value(`document.querySelector("#causes a").search`)
}

// await waits until the page, which may be on its way, is at rest and shows the text.
func (b browser) await(text string) {
	b.t.Helper()
	const shown = `document.readyState === "complete" && !document.querySelector("[aria-busy=true]") ? document.body.innerText : ""`
	last := ""
	for b.ctx.Err() == nil {
		if page, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](shown)); err == nil {
			last = page
		}
		if strings.Contains(last, text) {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
	b.t.Fatalf("the page never showed %q:\n%s", text, last)
}
