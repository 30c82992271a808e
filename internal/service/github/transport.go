package github

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"sync"

	"github.com/gregjones/httpcache"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/citriage/citriage/internal/ci"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// cached makes every repeated GET a conditional one, which is free when nothing
// changed. Credentials are added by next, so that the cache never holds them.
func cached(share cacheShare, next http.RoundTripper) http.RoundTripper {
	caching := httpcache.NewTransport(share)
	caching.Transport = alwaysStale(next)
	// httpcache stores a reply only once it is read to its end, which go-github does not do.
	return readWhole(caching)
}

// alwaysStale overrules GitHub's max-age of a minute, within which the bot would
// not see its own comment. Asking for max-age=0 fails when GitHub's clock is ahead.
func alwaysStale(next http.RoundTripper) roundTripper {
	return func(req *http.Request) (*http.Response, error) {
		resp, err := next.RoundTrip(req)
		if err != nil {
			return nil, err
		}
		directive := "no-store"
		if resp.StatusCode == http.StatusNotModified || resp.StatusCode == http.StatusOK && resp.Header.Get("ETag") != "" {
			directive = "no-cache"
		}
		resp.Header.Set("Cache-Control", directive)
		// A date misses a second change within the same second.
		resp.Header.Del("Last-Modified")
		return resp, nil
	}
}

func readWhole(next http.RoundTripper) roundTripper {
	return func(req *http.Request) (*http.Response, error) {
		resp, err := next.RoundTrip(req)
		if err != nil {
			return nil, err
		}
		data, err := remote.ReadAll(resp)
		if err != nil {
			return nil, err
		}
		resp.Body = io.NopCloser(bytes.NewReader(data))
		return resp, nil
	}
}

// withinAPI follows the redirect of a renamed repository. Every request gets
// credentials, so none may go elsewhere; and a write must not turn into a read.
func withinAPI(req *http.Request, via []*http.Request) error {
	first := via[0]
	if len(via) > 5 || req.URL.Scheme != first.URL.Scheme || req.URL.Host != first.URL.Host || req.Method != first.Method {
		return &ci.Fault{
			Reason: "GitHub sent a redirect that the bot does not follow",
			Err:    errors.New("to " + req.URL.Host + "; check CITRIAGE_GITHUB_API_URL"),
		}
	}
	return nil
}

// cacheBytes bounds the replies that are kept for conditional requests.
const cacheBytes = 128 << 20

// cache drops the least recently used replies once they outgrow its limit.
type cache struct {
	mu          sync.Mutex
	size, limit int
	replies     *simplelru.LRU[string, []byte]
}

func newCache(limit int) *cache {
	c := &cache{limit: limit}
	c.replies, _ = simplelru.NewLRU(limit, func(key string, reply []byte) { c.size -= len(key) + len(reply) })
	return c
}

func (c *cache) get(key string) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.replies.Get(key)
}

// set forgets the key if reply is nil. One huge reply must not push out all the others.
func (c *cache) set(key string, reply []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.replies.Remove(key); reply != nil && len(reply) <= c.limit/8 {
		c.replies.Add(key, reply)
		c.size += len(key) + len(reply)
	}
	for c.size > c.limit {
		c.replies.RemoveOldest()
	}
}

// cacheShare is one account's part of the cache, as an httpcache.Cache. httpcache
// keys by URL alone, which would show one installation what another has read.
type cacheShare struct {
	cache  *cache
	prefix string
}

func (s cacheShare) Get(key string) ([]byte, bool) { return s.cache.get(s.prefix + key) }
func (s cacheShare) Set(key string, reply []byte)  { s.cache.set(s.prefix+key, reply) }
func (s cacheShare) Delete(key string)             { s.cache.set(s.prefix+key, nil) }
