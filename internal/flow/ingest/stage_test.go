package ingest

import (
	"slices"
	"strconv"
	"testing"

	"beleg/internal/ext/store"
	"beleg/internal/job/task"
)

func TestWayBackIsBounded(t *testing.T) {
	perRound := func(p *Plan) []task.Task {
		return []task.Task{p.Task(nil, map[string]string{"round": strconv.Itoa(p.round)})}
	}
	version := func() string { return "1" }
	stages := []*Stage{
		{Name: "look", Version: version, Plan: perRound},
		{Name: "judge", Version: version, Plan: perRound, back: func(*Plan) string { return "look" }},
		{Name: "end", Version: version, Plan: perRound},
	}
	results := map[task.Key]store.Result{}
	var order []string
	for range 20 {
		p := Plan{Results: results}
		p.walk(stages)
		for _, next := range p.Open {
			results[next.Key()], order = store.Result{}, append(order, next.Stage)
		}
	}
	if want := append(slices.Repeat([]string{"look", "judge"}, maxRounds), "end"); !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
