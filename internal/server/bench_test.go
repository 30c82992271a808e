package server_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/pgtest"
	"github.com/citriage/citriage/internal/e2e/servetest"
)

// eachDatabase gives the benchmark a server whose rate limit will not run out.
func eachDatabase(b *testing.B, run func(*testing.B, *world, *servetest.Process)) {
	for _, name := range []string{"sqlite", "postgres"} {
		b.Run(name, func(b *testing.B) {
			w := newWorld(b)
			if name == "postgres" {
				w.env["CITRIAGE_DATABASE"] = pgtest.Start(b).NewDatabase(b)
			}
			w.hideRepositories()
			w.github.SetQuota("acme", 1<<30)
			server := w.start()
			run(b, w, server)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(server.Metric("process_cpu_seconds_total"), "server-cpu-s")
			reportPeakMemory(b, server)
		})
	}
}

// passingTests is a verbose test run's output, of that many bytes.
func passingTests(size int) string {
	var log strings.Builder
	for i := 0; log.Len() < size; i++ {
		fmt.Fprintf(&log, "[2025-03-01T12:00:%02d.%03dZ] tests/unit/test_part_%d.py::test_case_%d[float32] PASSED [ %2d%%]\n",
			i/1000%60, i%1000, i/100, i, 100*log.Len()/size)
	}
	return log.String()
}

func reportPercentile(b *testing.B, times []time.Duration, percent int) {
	slices.Sort(times)
	b.ReportMetric(times[(len(times)*percent+99)/100-1].Seconds()*1000, fmt.Sprintf("p%d-ms", percent))
}

// reportPeakMemory reports nothing on a system without /proc.
func reportPeakMemory(b *testing.B, server *servetest.Process) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Pid()))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(peak, &kibibytes); err == nil {
		b.ReportMetric(kibibytes/1024, "peak-MiB")
	}
}

// BenchmarkDeliveryToComment times the way from a failure's delivery to its comment, with a 10 MB log.
func BenchmarkDeliveryToComment(b *testing.B) {
	log := passingTests(10_000_000) + failureLog("numpy") + "Finished: FAILURE\n"
	eachDatabase(b, func(b *testing.B, w *world, server *servetest.Process) {
		var times []time.Duration
		for b.Loop() {
			pr := w.open("acme/widgets", standin.NewPR{Fork: true})
			w.settle(server)
			pr.report("failure", standin.Build{Log: log})
			began := time.Now()
			w.deliver(server)
			server.Await("the comment", func() bool { return pr.names("numpy") })
			times = append(times, time.Since(began))
		}
		reportPercentile(b, times, 50)
		reportPercentile(b, times, 95)
	})
}

// BenchmarkLoad times the answers to 500 statuses a second, on 200 pull requests, for 30 seconds.
// Each is a real change, and one in five is a failure with a log of 100 KB.
func BenchmarkLoad(b *testing.B) {
	const rate, seconds, prCount = 500, 30, 200
	log := passingTests(100_000)
	// This brings a delivery to the size of a real one.
	padding := []byte(`{"padding": [` + strings.Repeat(`{"url": "https://api.github.example/repos/acme/widgets"}, `, 200) + `0], `)
	eachDatabase(b, func(b *testing.B, w *world, server *servetest.Process) {
		prs := make([]pull, prCount)
		for i := range prs {
			prs[i] = w.open(fmt.Sprint("acme/repo-", i%4), standin.NewPR{Fork: true})
		}
		w.settle(server)
		times := make([]time.Duration, rate*seconds)
		var senders sync.WaitGroup
		began := time.Now()
		for i := range times {
			time.Sleep(time.Until(began.Add(time.Duration(i) * time.Second / rate)))
			pr, round := prs[i%prCount], i/prCount
			if (round+i%prCount)%5 == 0 || i >= len(times)-prCount {
				pr.report("failure", standin.Build{Log: log + failureLog(fmt.Sprint("module_", i))})
			} else {
				pr.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: fmt.Sprint("job-", round%10), State: []string{"pending", "success"}[round/10%2]})
			}
			deliveries := w.github.TakeDeliveries()
			delivery := deliveries[slices.IndexFunc(deliveries, func(d standin.Delivery) bool { return d.Event == "status" })]
			delivery.Body = bytes.Replace(delivery.Body, []byte("{"), padding, 1)
			sent := time.Now()
			senders.Go(func() {
				if err := delivery.Send(b.Context(), server.WebhookURL(), secret); err != nil && !b.Failed() {
					b.Error(err)
				}
				times[i] = time.Since(sent)
			})
		}
		senders.Wait()
		ended := time.Now()
		server.WaitIdle()
		b.ReportMetric(time.Since(ended).Seconds(), "s-to-idle")
		b.ReportMetric(float64(len(times))/ended.Sub(began).Seconds(), "deliveries/s")
		reportPercentile(b, times, 50)
		reportPercentile(b, times, 99)
		for i, pr := range prs {
			pr.mustName(b, fmt.Sprint("module_", len(times)-prCount+i))
		}
	})
}
