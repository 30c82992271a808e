package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/store/stats"
	"github.com/citriage/citriage/internal/text/display"
)

// chart is stacked bars, one for each day. Its places are percentages from the
// top left, so that it takes any size while its text keeps its own.
type chart struct {
	Ticks []tick
	Bars  []bar
}

type tick struct {
	Y     string
	Count int
}

type bar struct {
	X, Width, Middle string
	// Label is set on a few bars, and Minor on every other one of those.
	Label    string
	Minor    bool
	Tip      string
	Segments []segment
}

type segment struct{ Category, Y, Height string }

func share(part, whole float64) string { return fmt.Sprintf("%.2f%%", 100*part/whole) }

func newChart(period stats.Period, series []stats.Category) chart {
	const mostLabels, gap = 7, 0.24
	totals := make([]int, period.Days)
	for _, category := range series {
		for i, jobs := range category.Daily {
			totals[i] += jobs
		}
	}
	var c chart
	step, top := scaleFor(slices.Max(totals))
	for jobs := 0; jobs <= top; jobs += step {
		c.Ticks = append(c.Ticks, tick{share(float64(top-jobs), float64(top)), jobs})
	}
	days, labelStep := float64(period.Days), (period.Days+mostLabels-1)/mostLabels
	for i, total := range totals {
		b := bar{X: share(float64(i)+gap/2, days), Width: share(1-gap, days), Middle: share(float64(i)+0.5, days)}
		if back := period.Days - 1 - i; back%labelStep == 0 {
			b.Label, b.Minor = period.Day(i).Format("Jan 2"), back/labelStep%2 == 1
		}
		b.Tip = period.Day(i).Format("Mon, Jan 2") + ": " + display.Count(total, "failed job")
		b.stack(series, i, top)
		c.Bars = append(c.Bars, b)
	}
	return c
}

func (b *bar) stack(series []stats.Category, day, top int) {
	room := top
	for _, category := range series {
		if jobs := category.Daily[day]; jobs > 0 {
			room -= jobs
			b.Segments = append(b.Segments, segment{category.Name, share(float64(room), float64(top)), share(float64(jobs), float64(top))})
			b.Tip += fmt.Sprintf("\n%s %s", display.Number(jobs), category.Name)
		}
	}
}

// scaleFor returns a round step, and the least of its first five multiples that holds most.
func scaleFor(most int) (step, top int) {
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if step = digit * power; most <= 5*step {
				return step, max((most+step-1)/step, 1) * step
			}
		}
	}
}

// sparkline returns an SVG path of bars in a box of 100 by 20. Several days share a bar in a long period.
func sparkline(daily []int) string {
	const width, height, mostBars, lowest = 100.0, 20.0, 30, 2.0
	daysPerBar := (len(daily) + mostBars - 1) / mostBars
	bars := make([]int, (len(daily)+daysPerBar-1)/daysPerBar)
	for i, jobs := range daily {
		bars[len(bars)-1-(len(daily)-1-i)/daysPerBar] += jobs
	}
	var path strings.Builder
	slot, most := width/float64(len(bars)), float64(slices.Max(bars))
	for i, jobs := range bars {
		if jobs > 0 {
			tall := max(height*float64(jobs)/most, lowest)
			fmt.Fprintf(&path, "M%.1f 20v-%.1fh%.1fv%.1fz", slot*float64(i), tall, slot*0.75, tall)
		}
	}
	return path.String()
}
