package github

import (
	"slices"

	gh "github.com/google/go-github/v57/github"
	"github.com/gregjones/httpcache"
)

const (
	pageSize = 100
	// maxPages bounds every list at 10,000 entries.
	maxPages = 100
)

type pageFetcher[T any] func(gh.ListOptions) ([]T, *gh.Response, error)

func allPages[T any](fetch pageFetcher[T]) ([]T, error) {
	return pagesUntil(fetch, func(T) bool { return false })
}

// pagesUntil lists the entries that are not past what is wanted, up to a page that ends with one that is.
func pagesUntil[T any](fetch pageFetcher[T], past func(T) bool) ([]T, error) {
	var all []T
	for page := 1; page <= maxPages; page++ {
		entries, resp, err := fetch(gh.ListOptions{Page: page, PerPage: pageSize})
		if err != nil {
			return nil, readFault(err)
		}
		all = append(all, slices.DeleteFunc(slices.Clone(entries), past)...)
		if len(entries) == 0 || past(entries[len(entries)-1]) {
			break
		}
		// A full page keeps its ETag, and so its old Link, when a next page first appears.
		mayHaveGrown := len(entries) == pageSize && resp.Header.Get(httpcache.XFromCache) != ""
		if resp.NextPage == 0 && !mayHaveGrown {
			break
		}
	}
	return all, nil
}

func convert[From, To any](entries []From, one func(From) To) []To {
	converted := make([]To, len(entries))
	for i, entry := range entries {
		converted[i] = one(entry)
	}
	return converted
}
