// Package doctor tries the settings against the services, and says how to fix each fault.
// It writes nothing to GitHub or Jenkins.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/store/sqldb"
	"github.com/citriage/citriage/internal/text/redact"
)

type doctor struct {
	settings.Settings
	out      io.Writer
	redactor *redact.Redactor

	faults, warnings int
}

// Run prints each result as it comes, and reports whether there was no fault.
// Release is the program's version.
func Run(ctx context.Context, s settings.Settings, release string, out io.Writer) (healthy bool) {
	d := &doctor{Settings: s, out: out, redactor: redact.New(s.Secrets(), nil)}
	d.checkSettings()
	if s.CheckGitHub() == nil {
		d.checkGitHub(ctx)
	}
	d.checkJenkins(ctx)
	d.checkDatabase(ctx, release)
	fmt.Fprintf(out, "\n%s, %s.\n", english.Plural(d.faults, "fault", ""), english.Plural(d.warnings, "warning", ""))
	return d.faults == 0
}

func (d *doctor) section(title string) { fmt.Fprintln(d.out, d.redactor.String(title)) }

func (d *doctor) line(label, text string) {
	text = strings.Join(strings.Fields(d.redactor.String(text)), " ")
	fmt.Fprintf(d.out, "  %-5s %s\n", label, text)
}

func (d *doctor) ok(text string) { d.line("ok", text) }

// warn is for what limits the bot, and fail for what stops it.
func (d *doctor) warn(problem, fix string) {
	d.warnings++
	d.line("warn", problem)
	d.line("", fix)
}

func (d *doctor) fail(problem, fix string) {
	d.faults++
	d.line("FAIL", problem)
	d.line("", fix)
}

func (d *doctor) checkSettings() {
	d.section("Settings")
	err := d.CheckServer()
	if err == nil {
		d.ok("all that the server needs is set")
		return
	}
	for line := range strings.Lines(err.Error()) {
		problem, fix, _ := strings.Cut(line, ": ")
		d.fail(problem, strings.ToUpper(fix[:min(1, len(fix))])+strings.TrimSpace(fix[min(1, len(fix)):])+".")
	}
}

func (d *doctor) checkDatabase(ctx context.Context, release string) {
	d.section("Database")
	const fix = "Check CITRIAGE_DATABASE, that the bot's user may write there, and that the disk has room."
	if _, err := os.Stat(d.Database); !sqldb.IsURL(d.Database) && errors.Is(err, fs.ErrNotExist) {
		// A file made now might belong to another user than the server's.
		if err := tryFolder(filepath.Dir(d.Database)); err != nil {
			d.fail(fmt.Sprintf("%s cannot be created: %v", d.Database, err), fix)
		} else {
			d.ok(d.Database + " will be created when the server starts")
		}
		return
	}
	db, err := store.Open(ctx, d.Database, release)
	if err == nil {
		defer db.Close()
		err = db.Probe(ctx)
	}
	if err != nil {
		d.fail(err.Error(), fix)
		return
	}
	d.ok(db.String() + " takes writes")
}

func tryFolder(folder string) error {
	file, err := os.CreateTemp(folder, ".citriage-doctor-")
	if err != nil {
		return errors.Unwrap(err)
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}
