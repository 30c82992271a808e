package redact

import (
	"strings"
	"sync"
)

// shape is a kind of token that its issuer marks.
type shape struct {
	// markers are the alternatives, with spaces between them.
	markers string
	// At least that many bytes of the body's alphabet follow the marker.
	body  alphabet
	least int
	sure  certainty
}

// certainty says how much more than its shape a token must show.
type certainty uint8

const (
	// distinct markers count even when text is glued before them.
	distinct certainty = iota
	// leading markers must start a word.
	leading
	// common markers start ordinary names too, so the body must look generated.
	common
	// inner markers stand in the middle of a token.
	inner
)

var shapes = []shape{
	{"ghp_ gho_ ghu_ ghr_", alnum, 16, distinct}, // GitHub
	{"ghs_", dotted, 30, distinct},
	{"github_pat_", word, 20, distinct},
	{"v1.", hex, 40, leading},
	{"glpat- gldt- glrt- glcbt- glptt- glft- glimt- glagent- gloas- glsoat- glffct- GR1348941", dotted, 18, distinct}, // GitLab
	{"ATATT3 ATCTT3 ATBB BBDC-", base64Any | equals, 24, leading},                                                     // Atlassian
	{"CCIPAT_ CCIPRJ_ bkua_ bkct_ bkaa_", word, 30, leading},                                                          // CircleCI, Buildkite
	{"sqp_ squ_ sqa_", hex, 40, leading},                                                                              // SonarQube

	{"AKIA ASIA ABIA ACCA", uppers | digits, 16, leading}, // AWS
	{"IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz ABSK", base64Std | equals, 60, leading},
	{"AIza", urlSafe, 30, leading}, // Google
	{"ya29. GOCSPX-", dotted, 20, leading},
	{"1//0", urlSafe, 40, leading},
	{"7Q~ 8Q~", dotted | tilde, 30, inner}, // Azure
	{"JQQJ99", alnum, 20, inner},
	{"LTAI AKID", alnum, 16, common},                                   // Alibaba, Tencent
	{"dop_v1_ doo_v1_ dor_v1_", hex, 40, distinct},                     // DigitalOcean
	{"HRKU- nfp_ fo1_ fm1r_ fm2_ rnd_ vcp_", base64Any, 24, common},    // Heroku, Netlify, Fly, Render, Vercel
	{"hvs. hvb. hvr.", urlSafe, 24, common},                            // Vault
	{".atlasv1.", urlSafe | equals, 40, inner},                         // Terraform
	{"pul- dapi sbp_", hex, 32, leading},                               // Pulumi, Databricks, Supabase
	{"dp.pt. dp.st. dp.sa. dp.ct. ops_eyJ tskey-", dotted, 24, common}, // Doppler, 1Password, Tailscale
	{"pscale_tkn_ pscale_pw_ pscale_oauth_ sb_secret_", dotted, 20, distinct},
	{"AGE-SECRET-KEY-1", alnum, 40, distinct},
	{"sha256~", urlSafe, 43, leading}, // OpenShift

	{"npm_", alnum, 30, leading},
	{"pypi-AgE", urlSafe, 30, distinct},
	{"rubygems_ CLOJARS_", hex, 40, leading},
	{"oy2", lowers | digits, 43, leading}, // NuGet
	{"dckr_pat_ dckr_oat_", urlSafe, 20, distinct},
	{"AKCp cmVmdGtu", alnum, 50, leading}, // Artifactory

	{"sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1-", urlSafe, 20, leading}, // model hosts
	{"sk- nvapi- wandb_v1_ lsv2_", urlSafe, 20, common},
	{"hf_ api_org_ gsk_ r8_ xai- pplx-", alnum, 30, leading},

	{"xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxc- xoxe- xoxe. xapp-", dotted, 10, leading}, // Slack
	{":AA", urlSafe, 33, inner},   // Telegram
	{"SG.", dotted, 40, common},   // SendGrid
	{"key- SK", hex, 32, leading}, // Mailgun, Twilio
	{"xkeysib- PMAK- NRAK- NRII- lin_api_ figd_ ntn_", urlSafe, 24, common},
	{"secret_", alnum, 43, common},                                        // Notion
	{"sk_live_ sk_test_ rk_live_ rk_test_ whsec_", alnum, 16, leading},    // Stripe
	{"shpat_ shpca_ shppa_ shpss_ sq0atp- sq0csp-", urlSafe, 22, leading}, // Shopify, Square
	{"glsa_ glc_ sntrys_ sntryu_ dt0c01.", tokenBytes, 32, common},        // Grafana, Sentry, Dynatrace

	{"eyJ", dotted, 30, leading}, // a JSON Web Token
	{"11", hex, 32, leading},     // Jenkins
}

// shapeIndex finds the shapes, one marker each, by a marker's first two bytes.
type shapeIndex struct {
	slot  [128][128]uint8
	lists [][]shape
}

var indexedShapes = sync.OnceValue(func() *shapeIndex {
	index := &shapeIndex{lists: make([][]shape, 1)}
	for _, s := range shapes {
		for marker := range strings.FieldsSeq(s.markers) {
			slot := &index.slot[marker[0]][marker[1]]
			if *slot == 0 {
				*slot, index.lists = uint8(len(index.lists)), append(index.lists, nil)
			}
			index.lists[*slot] = append(index.lists[*slot], shape{marker, s.body, s.least, s.sure})
		}
	}
	return index
})

func findTokens(line string, found *spans) {
	index := indexedShapes()
	for i := 0; i+1 < len(line); i++ {
		slot := index.slot[line[i]&0x7F][line[i+1]&0x7F]
		if slot == 0 {
			continue
		}
		for _, s := range index.lists[slot] {
			if s.standsAt(line, i) {
				token := s.extent(line, i)
				found.add(token.start, token.end)
				i = token.end - 1
				break
			}
		}
	}
}

func (s shape) standsAt(line string, at int) bool {
	if !strings.HasPrefix(line[at:], s.markers) || (s.sure == leading || s.sure == common) && alnum.at(line, at-1) {
		return false
	}
	from := at + len(s.markers)
	end := s.body.skip(line[:min(len(line), from+window)], from)
	body := line[from:end]
	switch {
	case len(body) < s.least:
		return false
	case s.markers == "eyJ":
		return strings.Count(body, ".") >= 2 || len(body) == window
	case s.markers == ":AA":
		return at-digits.skipBack(line, at) >= 6
	case s.markers == "11", s.markers == "key-":
		// Only the length tells these from a hash, and only standing alone from a part of a name.
		return len(body) == s.least && !(urlSafe|plusSlash).at(line, end) && !(dotted|plusSlash).at(line, at-1)
	}
	return s.sure != common || looksGenerated(body)
}

const awsKeyLength = 20

func (s shape) extent(line string, at int) span {
	token := span{at, dot.skipBack(line, s.body.skip(line, at+len(s.markers)))}
	if s.sure == inner {
		token.start = (s.body &^ equals).skipBack(line, at)
		if strings.HasSuffix(line[:token.start], `\`) {
			token.start += len("n")
		} else if strings.HasSuffix(line[:token.start], "%") {
			token.start += len("3D")
		}
	}
	if token.end-at == awsKeyLength && s.body == uppers|digits {
		// An AWS key's id is often followed by its secret, which has no marker.
		next := base64Std.until(line, token.end)
		if end := base64Std.skip(line, next); end-next == 40 && next-token.end <= 4 {
			token.end = end
		}
	}
	token.end = max(token.end, at+len(s.markers))
	return token
}
