package main

import (
	"fmt"
	"io"
	"runtime"
	"strconv"
)

const (
	met    = "met"
	missed = "**missed**"
)

type row struct{ subject, figure, measured, target, result string }

// report holds the table's rows, and the lines that follow it.
type report struct {
	rows  []row
	notes []string
}

// show adds a figure that has no target.
func (r *report) show(subject, figure string, measured float64) {
	r.rows = append(r.rows, row{subject: subject, figure: figure, measured: number(measured)})
}

func (r *report) atMost(subject, figure string, measured, most float64) {
	r.judge(subject, figure, measured, "at most "+number(most), measured <= most)
}

func (r *report) judge(subject, figure string, measured float64, target string, ok bool) {
	result := missed
	if ok {
		result = met
	}
	r.rows = append(r.rows, row{subject, figure, number(measured), target, result})
}

func (r *report) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func number(value float64) string {
	if value >= 1000 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 4, 64)
}

func (r *report) print(out io.Writer, s settings) {
	fmt.Fprintf(out, "\n%s added to each AWS call; %d cores, %s/%s, shared with the cluster and the mock AWS.\n", s.latency, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	if len(s.flags) > 0 {
		fmt.Fprintf(out, "Flags other than the defaults: %v.\n", s.flags)
	}
	fmt.Fprint(out, "\n| objects | figure | measured | target | result |\n|---|---|--:|---|---|\n")
	for _, row := range r.rows {
		fmt.Fprintf(out, "| %s | %s | %s | %s | %s |\n", row.subject, row.figure, row.measured, row.target, row.result)
	}
	fmt.Fprintln(out)
	for _, note := range r.notes {
		fmt.Fprintln(out, "-", note)
	}
}
