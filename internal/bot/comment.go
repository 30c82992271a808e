package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/render"
)

// commentWriter keeps a pull request's one comment.
type commentWriter struct {
	bot     *Bot
	attempt *attempt
	pr      ci.PR
}

func (w *commentWriter) publishSummary(ctx context.Context, summary ci.Summary, create bool) error {
	return w.publish(ctx, create, func(present string) string {
		summary.Replaces = present != ""
		return render.Comment(summary)
	})
}

// publish gives the pull request's one comment the text that write makes of its
// present one. Where there is none, it makes one only if create is set.
func (w *commentWriter) publish(ctx context.Context, create bool, write func(present string) string) error {
	comment, err := w.onlyComment(ctx)
	if err != nil || comment.ID == 0 && !create {
		return err
	}
	body := write(comment.Body)
	if sameText(body, comment.Body) {
		return nil
	}
	// Reading logs takes time, in which a push may have made them outdated.
	now, err := w.bot.GitHub.PR(ctx, w.pr.Repo, w.pr.Number)
	if err != nil {
		return err
	}
	if now.HeadSHA != w.pr.HeadSHA {
		w.attempt.againIn(minWait)
		return nil
	}
	if w.bot.Settings.DryRun {
		w.bot.log(ctx).WithField("body", body).Info("dry run: would write the comment")
		return nil
	}
	if comment.ID != 0 {
		switch err := w.bot.GitHub.EditComment(ctx, w.pr.Repo, comment.ID, body); {
		case errors.Is(err, ci.ErrNotFound) && !create:
			return nil
		case !errors.Is(err, ci.ErrNotFound):
			return w.wrote(ctx, "edited", err)
		}
	}
	_, err = w.bot.GitHub.CreateComment(ctx, w.pr.Repo, w.pr.Number, body)
	if errors.Is(err, ci.ErrUnclear) {
		if found, listErr := w.onlyComment(ctx); listErr == nil && sameText(body, found.Body) {
			err = nil
		}
	}
	return w.wrote(ctx, "created", err)
}

func (w *commentWriter) wrote(ctx context.Context, action string, err error) error {
	if err != nil {
		return fmt.Errorf("write the comment: %w", err)
	}
	w.bot.log(ctx).Info("comment " + action)
	if w.bot.OnComment != nil {
		w.bot.OnComment(ctx, action)
	}
	return nil
}

// onlyComment returns the bot's comment, if any. Of several it deletes all but the oldest.
func (w *commentWriter) onlyComment(ctx context.Context) (ci.Comment, error) {
	ours, err := w.bot.ownComments(ctx, w.pr, render.Marker)
	if err != nil || len(ours) == 0 {
		return ci.Comment{}, err
	}
	for _, duplicate := range ours[1:] {
		if !w.bot.Settings.DryRun {
			w.attempt.tolerate(ctx, "delete a second comment", w.wrote(ctx, "deleted", w.bot.GitHub.DeleteComment(ctx, w.pr.Repo, duplicate.ID)))
		}
	}
	return ours[0], nil
}

// ownComments lists the bot's comments that begin with marker, oldest first.
func (b *Bot) ownComments(ctx context.Context, pr ci.PR, marker string) ([]ci.Comment, error) {
	comments, err := b.GitHub.Comments(ctx, pr.Repo, pr.Number)
	if err != nil {
		return nil, fmt.Errorf("list comments: %w", err)
	}
	return slices.DeleteFunc(comments, func(c ci.Comment) bool { return !c.Own || !strings.HasPrefix(c.Body, marker) }), nil
}

// sameText allows for what GitHub does to a comment's line ends.
func sameText(ours, stored string) bool {
	return strings.TrimSpace(ours) == strings.TrimSpace(strings.ReplaceAll(stored, "\r\n", "\n"))
}
