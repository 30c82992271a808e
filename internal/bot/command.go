package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/internal/rule"
)

// commandsPerHour is how many comments with commands a pull request may have in an hour.
// Refused ones are counted apart, so that a stranger cannot use up the author's.
const commandsPerHour = 10

// commandRun is a comment's commands, from someone who may give them.
type commandRun struct {
	bot     *Bot
	comment ci.Command
	pr      ci.PR
	writer  bool
	answers []render.Answer
}

// Command runs the /triage commands of a new comment. Calling it again with
// the same comment repeats neither a retry nor a reply.
func (b *Bot) Command(ctx context.Context, command ci.Command) error {
	commands := parseCommands(command.Body)
	if len(commands) == 0 || strings.HasSuffix(command.Author, "[bot]") {
		return nil
	}
	login, err := b.GitHub.Login(ctx)
	if err != nil || strings.EqualFold(login, command.Author) {
		return err
	}
	r := &commandRun{bot: b, comment: command}
	if r.pr, err = b.GitHub.PR(ctx, command.Repo, command.Number); err != nil {
		return err
	}
	r.comment.Repo = r.pr.Repo
	// An author keeps the commands where the bot may not ask for permissions.
	if r.writer, err = b.GitHub.CanWrite(ctx, r.comment.Repo, r.comment.Author); err != nil && !ci.IsPermanent(err) {
		return err
	}
	allowed := r.writer || strings.EqualFold(r.comment.Author, r.pr.Author)
	earlier, err := b.Store.CountCommand(ctx, r.comment, allowed)
	if err != nil || earlier > commandsPerHour {
		return err
	}
	if earlier == commandsPerHour {
		r.answer(render.TooManyCommands(commandsPerHour))
		return r.reply(ctx)
	}
	r.react(ctx, "eyes")
	switch {
	case !allowed:
		r.answer(render.NotAllowed())
	case !r.pr.Open:
		r.answer(render.Closed())
	default:
		if err := r.runAll(ctx, commands); err != nil {
			return err
		}
	}
	return r.reply(ctx)
}

func (r *commandRun) answer(answer render.Answer) { r.answers = append(r.answers, answer) }

func (r *commandRun) react(ctx context.Context, content string) {
	if r.bot.Settings.DryRun {
		return
	}
	if _, err := r.bot.GitHub.React(ctx, r.comment.Repo, r.comment.CommentID, content); err != nil {
		r.bot.log(ctx).WithError(err).Warn("cannot react to a command")
	}
}

func (r *commandRun) reply(ctx context.Context) error {
	if len(r.answers) == 0 {
		return nil
	}
	body := render.Reply(r.comment.CommentID, r.bot.Settings.TriggerPhrases(), r.answers)
	if r.bot.Settings.DryRun {
		r.bot.log(ctx).WithField("body", body).Info("dry run: would reply")
		return nil
	}
	if replies, err := r.bot.ownComments(ctx, r.pr, render.ReplyMarker(r.comment.CommentID)); err != nil || len(replies) > 0 {
		return err
	}
	_, err := r.bot.GitHub.CreateComment(ctx, r.comment.Repo, r.comment.Number, body)
	return err
}

func (r *commandRun) runAll(ctx context.Context, commands []parsedCommand) error {
	r.bot.forgetAbsentRules(r.pr)
	for _, command := range commands {
		err := r.run(ctx, command)
		if ci.IsPermanent(err) {
			r.answer(render.CouldNot(ci.Reason(err)))
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *commandRun) run(ctx context.Context, command parsedCommand) error {
	switch command.verb {
	case "":
		muted, err := r.bot.Store.Muted(ctx, r.comment.Repo, r.comment.Number)
		if err != nil {
			return err
		}
		if muted {
			r.answer(render.StillMuted())
		}
	case "mute", "unmute":
		if err := r.bot.Store.SetMuted(ctx, r.comment.Repo, r.comment.Number, r.comment.CommentID, command.verb == "mute"); err != nil {
			return err
		}
	case "retry":
		if err := r.retry(ctx, command.argument); err != nil {
			return err
		}
	case "explain":
		return r.explain(ctx)
	case "help":
		r.answer(render.Help())
		return nil
	default:
		r.answer(render.UnknownCommand(r.bot.redactor.String(command.verb)))
		return nil
	}
	return r.bot.Queue.EnqueueRefresh(ctx, r.comment.Repo, r.comment.Number)
}

func (r *commandRun) explain(ctx context.Context) error {
	s, err := r.bot.snapshot(ctx, r.pr)
	if err != nil {
		return err
	}
	r.answer(render.Explanation(s.triage(ctx)))
	return nil
}

func (r *commandRun) retry(ctx context.Context, wanted string) error {
	s, err := r.bot.snapshot(ctx, r.pr)
	if err != nil {
		return err
	}
	earlier, err := r.bot.Store.Retries(ctx, r.comment.Repo, r.pr.HeadSHA)
	if err != nil {
		return err
	}
	if !r.writer {
		s.readFailures(ctx)
	}
	retries := s.retrier()
	candidates := retries.retryable()
	chosen := named(candidates, wanted)
	// What this comment has started, before a crash, is neither started nor refused again.
	done := func(retry ci.Retry) bool { return retry.CommentID == r.comment.CommentID }
	if len(chosen) == 0 && !slices.ContainsFunc(earlier, done) {
		r.answer(render.NothingToRetry(r.bot.redactor.String(wanted), jobNames(candidates)))
		return nil
	}
	var granted []jobResult
	var refusals []ci.RetryNote
	for _, failure := range chosen {
		own := retries.retriesOf(failure, earlier)
		if slices.ContainsFunc(own, done) {
			continue
		}
		if reason := r.refusal(retries.limits, failure, len(own)); reason != "" {
			refusals = append(refusals, ci.RetryNote{Job: failure.job.Name, Reason: reason})
		} else {
			granted = append(granted, failure)
		}
	}
	refused := retries.retry(ctx, granted, ci.Retry{By: r.comment.Author, CommentID: r.comment.CommentID})
	if len(refused) < len(granted) {
		r.react(ctx, "rocket")
	}
	for _, name := range jobNames(granted) {
		if err := refused[name]; err != nil {
			refusals = append(refusals, ci.RetryNote{Job: name, Reason: refusalReason(err)})
		}
	}
	if len(refusals) > 0 {
		r.answer(render.NotRetried(refusals))
	}
	return nil
}

func refusalReason(err error) string {
	if errors.Is(err, ci.ErrUnclear) {
		return "the request got no clear answer, so the job may have started, and the bot will not ask twice"
	}
	return ci.Reason(err)
}

// refusal says why the commenter may not retry a job that has had this many retries.
func (r *commandRun) refusal(limits rule.Retry, failure jobResult, used int) string {
	switch {
	case r.writer:
		return ""
	case failure.err != nil || !failure.result.Transient():
		return "that takes write access, since its cause is not known to be one that a re-run fixes"
	case used >= limits.Max:
		return fmt.Sprintf("that takes write access, since this commit has used its retries (%d)", limits.Max)
	}
	return ""
}

// named picks the job of that name, or else those whose names hold it.
func named(jobs []jobResult, wanted string) []jobResult {
	wanted = strings.ToLower(wanted)
	var holding []jobResult
	for _, candidate := range jobs {
		name := strings.ToLower(candidate.job.Name)
		if name == wanted {
			return []jobResult{candidate}
		}
		if strings.Contains(name, wanted) {
			holding = append(holding, candidate)
		}
	}
	return holding
}

func jobNames(jobs []jobResult) []string {
	var names []string
	for _, one := range jobs {
		names = append(names, one.job.Name)
	}
	return names
}
