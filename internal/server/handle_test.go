package server

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/text/redact"
)

// faultyBot fails in ways that the real one cannot be made to.
type faultyBot struct {
	Bot
	command func(ci.Command) error
}

func (faultyBot) Refresh(context.Context, ci.Repo, int) (time.Duration, error) {
	panic("with token-of-the-bot in hand")
}

func (b faultyBot) Command(_ context.Context, command ci.Command) error { return b.command(command) }

func serverWith(t *testing.T, bot Bot) (*Server, *strings.Builder) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "citriage.db"), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	given, log := settings.Settings{GitHubToken: "token-of-the-bot"}, new(strings.Builder)
	return &Server{
		config:   Config{Settings: given, Store: db, Queue: queue.New(db.DB), Bot: bot, Log: NewLogger(given, log), Metrics: NewMetrics("")},
		redactor: redact.New(given.Secrets(), nil),
	}, log
}

func TestAPanicEndsOnlyItsOwnWorkAndShowsNoSecret(t *testing.T) {
	s, log := serverWith(t, faultyBot{})
	_, err := s.handle(t.Context(), queue.Claim{Task: queue.PRTask("acme/widgets", 7)})
	if !ci.IsPermanent(err) {
		t.Fatalf("got error %v, want a permanent one", err)
	}
	for _, text := range []string{err.Error(), log.String()} {
		if !strings.Contains(text, "panic: with "+redact.Mask+" in hand") {
			t.Errorf("want the panic without its secret in: %s", text)
		}
	}
}

func TestCommandsKeepTheirOrderAndActOnce(t *testing.T) {
	var tried []int64
	faults := map[int64]error{1: &ci.Fault{Reason: "permanent"}, 3: errors.New("transient")}
	s, _ := serverWith(t, faultyBot{command: func(command ci.Command) error {
		tried = append(tried, command.CommentID)
		defer delete(faults, command.CommentID)
		return faults[command.CommentID]
	}})
	for _, id := range []int64{4, 2, 3, 1} {
		if err := s.config.Queue.EnqueueCommand(t.Context(), ci.Command{Repo: "acme/widgets", Number: 7, CommentID: id, Body: "/triage"}, ""); err != nil {
			t.Fatal(err)
		}
	}
	for _, wantErr := range []bool{true, false, false} {
		if err := s.runCommands(t.Context(), "acme/widgets", 7); (err != nil) != wantErr || ci.IsPermanent(err) {
			t.Errorf("after %v: got error %v", tried, err)
		}
	}
	if want := []int64{1, 2, 3, 3, 4}; !slices.Equal(tried, want) {
		t.Errorf("tried %v, want %v", tried, want)
	}
}
