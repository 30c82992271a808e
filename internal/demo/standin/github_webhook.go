package standin

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
)

// Delivery is a webhook delivery. Every change to a repository queues one, the bot's own
// comments too; nothing is sent until asked, so that a test can drop, repeat or reorder them.
type Delivery struct {
	ID    string
	Event string
	Body  []byte
}

func queue[T any](g *GitHub, event string, payload T) {
	id := fmt.Sprintf("00000000-0000-4000-8000-%012d", g.nextID())
	g.deliveries = append(g.deliveries, Delivery{ID: id, Event: event, Body: ok(payload).body})
}

// TakeDeliveries empties the queue of deliveries, and returns them oldest first.
func (g *GitHub) TakeDeliveries() []Delivery {
	g.mu.Lock()
	defer g.mu.Unlock()
	taken := g.deliveries
	g.deliveries = nil
	return taken
}

// Deliver sends every queued delivery in order. It stops at the first that fails, and loses the rest.
func (g *GitHub) Deliver(ctx context.Context, url, secret string) error {
	for _, delivery := range g.TakeDeliveries() {
		if err := delivery.Send(ctx, url, secret); err != nil {
			return err
		}
	}
	return nil
}

// Send posts the delivery, signed with secret. It fails unless the answer is 2xx.
func (d Delivery) Send(ctx context.Context, url, secret string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(d.Body))
	if err != nil {
		return err
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(d.Body)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-GitHub-Event", d.Event)
	req.Header.Set("X-GitHub-Delivery", d.ID)
	req.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", mac.Sum(nil)))
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("the %s delivery was answered with %s", d.Event, resp.Status)
	}
	return nil
}
