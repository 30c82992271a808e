package github

import (
	"container/list"
	"sync"
)

// cacheBytes bounds the replies that are kept for conditional requests.
const cacheBytes = 128 << 20

// cache drops the least recently used replies once they outgrow its limit.
type cache struct {
	limit int

	mu      sync.Mutex
	size    int
	byUse   list.List
	entries map[string]*list.Element
}

type cacheEntry struct {
	key   string
	reply []byte
}

func newCache(limit int) *cache {
	return &cache{limit: limit, entries: map[string]*list.Element{}}
}

func (c *cache) get(key string) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element, found := c.entries[key]
	if !found {
		return nil, false
	}
	c.byUse.MoveToFront(element)
	return element.Value.(cacheEntry).reply, true
}

// set forgets the key if reply is nil.
func (c *cache) set(key string, reply []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element, found := c.entries[key]; found {
		c.remove(element)
	}
	// One huge reply must not push out all the others.
	if reply == nil || len(reply) > c.limit/8 {
		return
	}
	c.entries[key] = c.byUse.PushFront(cacheEntry{key, reply})
	c.size += len(key) + len(reply)
	for c.size > c.limit {
		c.remove(c.byUse.Back())
	}
}

func (c *cache) remove(element *list.Element) {
	entry := c.byUse.Remove(element).(cacheEntry)
	delete(c.entries, entry.key)
	c.size -= len(entry.key) + len(entry.reply)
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
