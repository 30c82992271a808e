package jenkins

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service"
	"github.com/citriage/citriage/internal/settings"
)

const remote service.Name = "Jenkins"

const maxRedirects = 5

// root is the address below which all of one server lies.
type root struct {
	// text ends with a slash.
	text   string
	origin string
	parts  []string
}

func parseRoot(text string) (root, error) {
	link, parts, ok := parseLink(text)
	if !ok {
		return root{}, fmt.Errorf("%q is not the URL of a Jenkins server", text)
	}
	return root{text: strings.TrimRight(text, "/") + "/", origin: originOf(link), parts: parts}, nil
}

func originOf(link *url.URL) string {
	port := cmp.Or(link.Port(), map[string]string{"http": "80", "https": "443"}[link.Scheme])
	return link.Scheme + " " + strings.ToLower(link.Hostname()) + " " + port
}

// below returns the part of a link's path that follows the root.
func (r root) below(text string) (rest []string, ok bool) {
	link, parts, ok := parseLink(text)
	if !ok || originOf(link) != r.origin || len(parts) < len(r.parts) || !slices.Equal(parts[:len(r.parts)], r.parts) {
		return nil, false
	}
	return parts[len(r.parts):], true
}

// server is one Jenkins: people find it at public, and the bot at reach.
type server struct {
	settings.Jenkins
	public, reach root
	network       *service.Transport
	slots         *slots
}

func newServer(config settings.Jenkins) (*server, error) {
	public, err := parseRoot(config.URL)
	if err != nil {
		return nil, err
	}
	reach, err := parseRoot(cmp.Or(config.ReachURL, config.URL))
	if err != nil {
		return nil, err
	}
	s := &server{Jenkins: config, public: public, reach: reach, network: service.NewTransport(remote), slots: newSlots()}
	if len(config.CA) > 0 {
		pool, err := x509.SystemCertPool()
		if err != nil {
			pool = x509.NewCertPool()
		}
		if !pool.AppendCertsFromPEM(config.CA) {
			return nil, fmt.Errorf("the ca_file of %s holds no PEM certificate", config.URL)
		}
		s.network.Base.TLSClientConfig = &tls.Config{RootCAs: pool}
	}
	return s, checkGlobs(config)
}

// below is root.below for either of the server's addresses.
func (s *server) below(link string) (rest []string, ok bool) {
	if rest, ok = s.public.below(link); ok {
		return rest, true
	}
	return s.reach.below(link)
}

// send makes one request for an escaped path below the root. Nothing else adds credentials.
func (s *server) send(ctx context.Context, method, path string, header http.Header, body io.Reader) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, s.reach.text+path, body)
	if err != nil {
		return nil, err
	}
	if header != nil {
		req.Header = header.Clone()
	}
	req.Header.Set("User-Agent", service.UserAgent)
	if s.Token != "" {
		req.SetBasicAuth(s.User, s.Token)
	}
	release, err := s.slots.take(ctx)
	if err != nil {
		return nil, err
	}
	resp, err := s.network.RoundTrip(req)
	if err != nil {
		release()
		return nil, err
	}
	resp.Body = slotBody{resp.Body, release}
	return resp, nil
}

// get follows redirects as long as they stay below the root. Any reply but 200 is a Fault.
func (s *server) get(ctx context.Context, path string) (*http.Response, error) {
	for range maxRedirects {
		resp, err := s.send(ctx, http.MethodGet, path, nil, nil)
		if err != nil {
			return nil, remote.Broken(err)
		}
		if resp.StatusCode == http.StatusOK {
			return resp, nil
		}
		resp.Body.Close()
		if !isRedirect(resp) {
			return nil, s.refused(resp)
		}
		if path, err = s.redirected(resp); err != nil {
			return nil, err
		}
	}
	return nil, &ci.Fault{Reason: "Jenkins redirects the bot in a circle"}
}

func isRedirect(resp *http.Response) bool {
	return resp.StatusCode/100 == 3 && resp.Header.Get("Location") != ""
}

// redirected returns the path below the root that a redirect leads to.
func (s *server) redirected(resp *http.Response) (string, error) {
	target, err := resp.Location()
	if err != nil {
		return "", remote.Broken(err)
	}
	rest, ok := s.below(target.String())
	if !ok {
		return "", &ci.Fault{
			Reason: "Jenkins redirected the bot away from its configured address",
			Err:    fmt.Errorf("to %s://%s: %w", target.Scheme, target.Host, ci.ErrDenied),
		}
	}
	if len(rest) > 0 && (rest[0] == "login" || rest[0] == "securityRealm") {
		return "", errSignIn()
	}
	for i, part := range rest {
		rest[i] = url.PathEscape(part)
	}
	return strings.TrimSuffix(strings.Join(rest, "/")+"?"+target.RawQuery, "?"), nil
}

func errSignIn() *ci.Fault {
	return &ci.Fault{Reason: "Jenkins answered with a web page, probably to sign in", Err: ci.ErrDenied}
}

func (s *server) refused(resp *http.Response) *ci.Fault {
	fault := remote.Refused(resp, resp.Request.Method+" "+resp.Request.URL.EscapedPath())
	if s.Token == "" && errors.Is(fault, ci.ErrDenied) {
		fault.Reason = fmt.Sprintf("Jenkins wants a sign-in, and the bot has no credentials for it (%d)", resp.StatusCode)
	}
	return fault
}

func isWebPage(resp *http.Response) bool {
	return strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html")
}

// api reads the fields that tree names from the object at path.
func api[T any](ctx context.Context, s *server, path, tree string) (T, error) {
	resp, err := s.get(ctx, path+"api/json?tree="+url.QueryEscape(tree)) //nolint:bodyclose // decode closes it
	if err != nil {
		var none T
		return none, err
	}
	return decode[T](resp)
}

func decode[T any](resp *http.Response) (value T, err error) {
	data, err := remote.ReadAll(resp)
	if err != nil {
		return value, err
	}
	if isWebPage(resp) {
		return value, errSignIn()
	}
	err = json.Unmarshal(data, &value)
	// Plugins reuse field names for other types; the rest is still decoded.
	if err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return value, &ci.Fault{Reason: "Jenkins' reply was not understood", Transient: true, Err: err}
	}
	return value, nil
}
