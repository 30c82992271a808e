package server

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/service/github"
)

// maxRuleLabels bounds the series that repositories' own rule ids can make.
const maxRuleLabels = 2000

// Metrics are one server's. Its exported methods are the bot's hooks.
type Metrics struct {
	registry                                   *prometheus.Registry
	deliveries, work, comments, jobs, findings *prometheus.CounterVec
	deliveryTime                               *prometheus.HistogramVec
	timeToComment                              prometheus.Histogram

	mu    sync.Mutex
	rules map[string]bool
}

// NewMetrics returns metrics that are all at zero.
func NewMetrics(version string) *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry(), rules: map[string]bool{}}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m.deliveries = counter("citriage_deliveries_total", "Webhook deliveries, by the status of the answer.", "code")
	m.work = counter("citriage_work_total", "Attempts at queued work, by result: done, retried or stuck.", "kind", "result")
	m.comments = counter("citriage_comments_total", "Writes of a pull request's comment.", "action")
	m.jobs = counter("citriage_failed_jobs_total", "Failed jobs analyzed, by result: explained by a rule, unexplained, or unread.", "result")
	m.findings = counter("citriage_findings_total", "Findings, by the rule that named them.", "rule", "category")
	m.deliveryTime = add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "citriage_delivery_seconds", Help: "Time taken to answer a delivery.",
	}, nil)
	m.timeToComment = add.NewHistogram(prometheus.HistogramOpts{
		Name: "citriage_time_to_comment_seconds", Help: "Time from an event to the write of the comment that it led to.",
		Buckets: []float64{0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 900, 3600},
	})
	add.NewGauge(prometheus.GaugeOpts{
		Name: "citriage_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	// A series that starts at its first event would hide that event from rate().
	for _, code := range []string{"200", "202", "400", "401", "413", "503"} {
		m.deliveries.WithLabelValues(code)
	}
	for _, result := range []string{"explained", "unexplained", "unread"} {
		m.jobs.WithLabelValues(result)
	}
	for _, kind := range []queue.Kind{queue.PR, queue.Commit, queue.Commands, queue.Poll, queue.CatchUp, queue.Prune} {
		m.work.WithLabelValues(string(kind), "stuck")
	}
	return m
}

// OnAnalyzed counts a failed job and its findings.
func (m *Metrics) OnAnalyzed(_ context.Context, result ci.Result) {
	findings, outcome := result.Findings(), "unread"
	if len(findings) > 0 {
		if outcome = "unexplained"; ci.Explained(findings[0]) {
			outcome = "explained"
		}
	}
	m.jobs.WithLabelValues(outcome).Inc()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, finding := range findings {
		rule := cmp.Or(finding.Rule, "(none)")
		if !m.rules[rule] && len(m.rules) >= maxRuleLabels {
			rule = "(other)"
		}
		m.rules[rule] = true
		m.findings.WithLabelValues(rule, finding.Category).Inc()
	}
}

// OnComment counts a write of a comment.
func (m *Metrics) OnComment(ctx context.Context, action string) {
	m.comments.WithLabelValues(action).Inc()
	if claim, ok := claimOf(ctx); ok && action != "deleted" {
		m.timeToComment.Observe(time.Since(claim.Since).Seconds())
	}
}

func (m *Metrics) worked(kind queue.Kind, result string) {
	m.work.WithLabelValues(string(kind), result).Inc()
}

func (m *Metrics) countDeliveries(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.deliveries, promhttp.InstrumentHandlerDuration(m.deliveryTime, next))
}

func (m *Metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// watch adds the gauges that are read at each scrape.
func (m *Metrics) watch(tasks *queue.Queue, client *github.Client) {
	m.registry.MustRegister(gauges{tasks, client})
}

type gauges struct {
	queue  *queue.Queue
	github *github.Client
}

// Describe names none, which lets a scrape leave out those that it cannot read.
func (gauges) Describe(chan<- *prometheus.Desc) {}

func (g gauges) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), prometheus.GaugeValue, value)
	}
	for account, left := range g.github.RateLimits() {
		gauge("citriage_github_rate_limit_remaining", "Requests left this hour, as last told to this replica.",
			float64(left), prometheus.Labels{"account": account})
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	backlog, err := g.queue.Backlog(ctx)
	if err != nil {
		return
	}
	gauge("citriage_queue_pending", "Work that is waiting or running, on all replicas.", float64(backlog.Pending), nil)
	gauge("citriage_queue_stuck", "Work that was given up.", float64(backlog.Stuck), nil)
	gauge("citriage_queue_age_seconds", "Age of the oldest pending work.", backlog.Age.Seconds(), nil)
}
