package llm

import (
	"context"
	"sync"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
)

// Ledger keeps answers and bookings. [store.Ledger] does so in the database, and describes the methods.
type Ledger interface {
	Answer(ctx context.Context, key string) (string, error)
	Reserve(ctx context.Context, call store.Call, allow func(day, document config.Dollars) error) (id int64, err error)
	Settle(ctx context.Context, id int64, usage store.Usage, key, answer string) error
	Release(ctx context.Context, id int64) error
}

// Memory is the Ledger of a command that stores nothing, so its limits count that command alone. The zero value is ready.
type Memory struct {
	mu      sync.Mutex
	answers map[string]string
	// calls has nil where one was released.
	calls []*store.Call
}

// Answer implements [Ledger].
func (m *Memory) Answer(_ context.Context, key string) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.answers[key], nil
}

// Reserve implements [Ledger].
func (m *Memory) Reserve(_ context.Context, call store.Call, allow func(day, document config.Dollars) error) (int64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	day := m.sum(func(c *store.Call) bool { return c.At >= call.At.DayStart() })
	document := m.sum(func(c *store.Call) bool { return c.Document == call.Document })
	if err := allow(day.Cost, document.Cost); err != nil {
		return 0, err
	}
	m.calls = append(m.calls, &call)
	return int64(len(m.calls) - 1), nil
}

// Settle implements [Ledger].
func (m *Memory) Settle(_ context.Context, id int64, usage store.Usage, key, answer string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.answers == nil {
		m.answers = map[string]string{}
	}
	m.calls[id].Usage, m.answers[key] = usage, answer
	return nil
}

// Release implements [Ledger].
func (m *Memory) Release(_ context.Context, id int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls[id] = nil
	return nil
}

// Spend sums up all calls.
func (m *Memory) Spend() store.Spend {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.sum(func(*store.Call) bool { return true })
}

func (m *Memory) sum(counts func(*store.Call) bool) (s store.Spend) {
	for _, c := range m.calls {
		if c != nil && counts(c) {
			s = s.Plus(store.Spend{Calls: 1, Usage: c.Usage})
		}
	}
	return s
}
