// Package readback holds the tests that print a budget, read it, and compare the result with what was printed.
package readback
