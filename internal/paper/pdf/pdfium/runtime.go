package pdfium

import (
	"context"
	"fmt"
	"io"
	"math"
	"reflect"
	"sync"

	gopdfium "github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// The memory that an instance may take beyond its copy of the file. It is the last bound on what
// a file makes PDFium unpack.
const (
	readingRoom = 256 << 20
	// drawingRoom holds the largest picture of a page, and the largest within one.
	drawingRoom = 1536 << 20
)

// An instance never has more than 2 GiB, in WebAssembly's pages.
const memoryPages, pageSize = 1 << 15, 64 << 10

// instances compiles PDFium on first use: seconds without the cache, a fraction of one with it.
var instances = sync.OnceValues(func() (gopdfium.Pool, error) {
	if folder, err := CacheFolder(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil {
			if pool, err := compile(cache); err == nil {
				return pool, nil
			}
		}
	}
	// A missing, read-only or corrupt cache only costs time.
	return compile(wazero.NewCompilationCache())
})

func compile(cache wazero.CompilationCache) (gopdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxTotal: -1, // each Document limits its own
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		FSConfig: wazero.NewFSConfig(), // the default would mount the host's root
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(memoryPages).
			WithCompilationCache(cache),
	})
}

type function interface {
	CallWithStack(ctx context.Context, stack []uint64) error
}

type memory interface {
	Read(offset, count uint32) ([]byte, bool)
}

// module calls PDFium's C functions in one WebAssembly instance. It goes beneath go-pdfium's
// request types, which give an object a new handle on every call: the characters of a page
// could then not be matched with the operation that drew them.
type module struct {
	instance  gopdfium.Pdfium
	lookup    reflect.Value // func(name string) function
	functions map[string]function
	memory    memory
	stack     [10]uint64
	// scratch is the address of scratchSize bytes for arguments and results.
	scratch uint64
	// err is the first failure. After it the instance is unusable and calls return zero.
	err error
}

const scratchSize = 256

func newModule() (*module, error) {
	pool, err := instances()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return moduleOf(pool)
}

func moduleOf(pool gopdfium.Pool) (*module, error) {
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	// The implementation exports what is needed, but its type lies in an internal package.
	inner := reflect.ValueOf(instance.GetImplementation())
	m := &module{
		instance:  instance,
		lookup:    inner.MethodByName("Fn"),
		functions: map[string]function{},
		memory:    inner.Elem().FieldByName("Module").MethodByName("Memory").Call(nil)[0].Interface().(memory),
	}
	m.scratch = m.alloc(scratchSize)
	return m, nil
}

// allow lets the instance's memory grow to so many bytes. wazero's own setting is one for all instances.
func (m *module) allow(bytes int) {
	reflect.ValueOf(m.memory).Elem().FieldByName("Max").SetUint(uint64(min(bytes/pageSize, memoryPages)))
}

// call runs a C function and returns its 32-bit result.
func (m *module) call(name string, args ...uint64) uint64 {
	if m.err != nil {
		return 0
	}
	f, known := m.functions[name]
	if !known {
		if f, known = m.lookup.Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(function); !known {
			m.err = fmt.Errorf("%w: it lacks %s", ErrUnavailable, name)
			return 0
		}
		m.functions[name] = f
	}
	copy(m.stack[:], args)
	if err := f.CallWithStack(context.Background(), m.stack[:]); err != nil {
		m.err = fmt.Errorf("PDFium crashed or reached its limit of memory in %s", name)
		return 0
	}
	return uint64(uint32(m.stack[0]))
}

// int is call for a function that returns a signed number.
func (m *module) int(name string, args ...uint64) int { return int(int32(m.call(name, args...))) }

func (m *module) alloc(size int) uint64 {
	address := m.call("malloc", uint64(size))
	if address == 0 && m.err == nil {
		m.err = fmt.Errorf("PDFium has no room for %d bytes", size)
	}
	return address
}

// put copies data into the instance, with a zero byte after it.
func (m *module) put(data []byte) uint64 {
	address := m.alloc(len(data) + 1)
	if m.err == nil {
		view := m.view(address, len(data)+1)
		view[copy(view, data)] = 0
	}
	return address
}

// view is a window on the instance's memory, valid until the next call.
func (m *module) view(address uint64, size int) []byte {
	if view, ok := m.memory.Read(uint32(address), uint32(size)); ok {
		return view
	}
	m.err = fmt.Errorf("PDFium gave the bad address %#x", address)
	return make([]byte, size)
}

// float is the i-th C float in the scratch area.
func (m *module) float(i uint64) float64 {
	return float64(math.Float32frombits(order.Uint32(m.view(m.scratch+4*i, 4))))
}

// double is the i-th C double in the scratch area.
func (m *module) double(i uint64) float64 {
	return math.Float64frombits(order.Uint64(m.view(m.scratch+8*i, 8)))
}
