package jenkins

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service"
)

// TriggerPhrase returns the comment that the operator says starts the build's job, if any.
func (c *Client) TriggerPhrase(build ci.Build) string {
	if s := c.serverOf(build.URL); s != nil {
		return s.TriggerPhrase
	}
	return ""
}

// Rebuild starts the build's job again with the same parameters; for a matrix
// configuration, the whole matrix. After ci.ErrUnclear it may have started.
func (c *Client) Rebuild(ctx context.Context, build ci.Build) error {
	r, err := c.fetch(ctx, build.URL, false)
	if err != nil {
		return err
	}
	if r.parameter("ghprbPullId") != "" || r.parameter("ghprbActualCommit") != "" {
		return &ci.Fault{Reason: "that job reports back only when a comment starts it", Err: ci.ErrNeedsPhrase}
	}
	form, parameterised, err := r.form()
	if err != nil {
		return err
	}
	if !parameterised {
		// 400 means that the job has gained parameters, as a Pipeline does in its first build.
		if status, err := r.server.post(ctx, r.ref.jobPath()+"build", nil); status != http.StatusBadRequest {
			return err
		}
	}
	_, err = r.server.post(ctx, r.ref.jobPath()+"buildWithParameters", form)
	return err
}

// form holds the build's parameters. Jenkins does not give out passwords, which take their defaults.
func (r *run) form() (form url.Values, parameterised bool, err error) {
	form = url.Values{}
	for _, action := range r.Actions {
		for _, p := range action.Parameters {
			parameterised = true
			if text, ok := p.text(); ok {
				form.Set(p.Name, text)
			} else if !strings.HasSuffix(p.Class, "PasswordParameterValue") {
				return nil, true, &ci.Fault{
					Reason: "that build has a parameter, such as a file, that the bot cannot send again",
					Err:    errors.New("parameter " + p.Name),
				}
			}
		}
	}
	return form, parameterised, nil
}

// post tries without a crumb first, as an API token needs none.
func (s *server) post(ctx context.Context, path string, form url.Values) (status int, err error) {
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	status, err = s.postOnce(ctx, path, header, form)
	if status == http.StatusForbidden && s.addCrumb(ctx, header) {
		return s.postOnce(ctx, path, header, form)
	}
	return status, err
}

func (s *server) postOnce(ctx context.Context, path string, header http.Header, form url.Values) (status int, err error) {
	resp, err := s.send(ctx, http.MethodPost, path, header, strings.NewReader(form.Encode()))
	if service.NeverSent(err) || errors.As(err, new(*ci.Fault)) {
		return 0, remote.Broken(err)
	} else if err != nil {
		return 0, service.Unclear(remote.Broken(err))
	}
	resp.Body.Close()
	switch status = resp.StatusCode; {
	case status/100 == 2:
	case status == http.StatusFound || status == http.StatusSeeOther:
		// Jenkins points to the job, or to a build that was queued already.
		_, err = s.redirected(resp)
	case status == http.StatusConflict:
		err = &ci.Fault{Reason: "that Jenkins job is disabled (409)"}
	case status >= http.StatusInternalServerError:
		err = service.Unclear(s.refused(resp))
	default:
		err = s.refused(resp)
	}
	return status, err
}

// addCrumb adds a CSRF crumb, and the session that it is good for.
func (s *server) addCrumb(ctx context.Context, header http.Header) bool {
	resp, err := s.get(ctx, "crumbIssuer/api/json") //nolint:bodyclose // decode closes it
	if err != nil {
		return false
	}
	issued, err := decode[struct{ Crumb, CrumbRequestField string }](resp)
	if err != nil || issued.CrumbRequestField == "" {
		return false
	}
	header.Set(issued.CrumbRequestField, issued.Crumb)
	session := http.Request{Header: header}
	for _, cookie := range resp.Cookies() {
		session.AddCookie(cookie)
	}
	return true
}
