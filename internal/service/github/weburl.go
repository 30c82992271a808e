package github

import "strings"

// WebURL is the root of GitHub's web pages. It ends in a slash.
func (c *Client) WebURL() string {
	page := *c.apiURL
	if root, isServer := strings.CutSuffix(page.Path, "api/v3/"); isServer {
		page.Path = root
	} else {
		page.Host = strings.TrimPrefix(page.Host, "api.")
	}
	return page.String()
}
