// Package child runs pure stages in child processes, so that a bad PDF can end only its own job.
//
// A child reads requests on its standard input and answers on its standard output. It first writes
// [Greeting]. After that everything is a frame: a length of four bytes, big-endian, and that many bytes.
// A request is a frame of JSON and one frame for each input. An answer is a frame of JSON and one with
// the artifact. A child never opens the database or the blobs, and ends when its input does.
package child

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
)

// Command is the argument with which an executable must call [Serve].
const Command = "core"

// Greeting names the protocol. Its number rises with any change that an older side would misread.
const Greeting = "beleg core 1\n"

// maxFrame separates a large PDF from bytes that are no length at all.
const maxFrame = 1<<31 - 1

// Request asks for one stage to be computed.
type Request struct {
	Stage string `json:"stage"`
	// Version is the one that the caller has put into the key. A child with another one refuses.
	Version  string            `json:"version"`
	Settings map[string]string `json:"settings,omitempty"`
	// Password is no setting: it opens a file and does not change what is in it.
	Password string   `json:"password,omitempty"`
	Inputs   [][]byte `json:"-"`
}

// Answer is a stage's artifact, or the reason why there is none.
type Answer struct {
	Artifact []byte `json:"-"`
	// Facts are the few things that later steps need to know without opening the artifact.
	Facts string `json:"facts,omitempty"`
	// Pages counts those that were worked on.
	Pages int    `json:"pages,omitempty"`
	Fault *Fault `json:"fault,omitempty"`
}

// Fault is an error that keeps its class across the pipe.
type Fault struct {
	// Class is empty for an error that another attempt may not meet.
	Class   string `json:"class,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message"`
}

func (f *Fault) Error() string { return f.Message }

type requestHead struct {
	Request
	InputCount int `json:"inputs"`
	// MemoryLimit is in bytes.
	MemoryLimit int64 `json:"memory_limit"`
}

func send(w *bufio.Writer, head any, frames ...[]byte) error {
	encoded, err := json.Marshal(head)
	if err != nil {
		return err
	}
	for _, frame := range append([][]byte{encoded}, frames...) {
		if len(frame) > maxFrame {
			return fmt.Errorf("%d bytes are more than a stage can take", len(frame))
		}
		// The writer keeps its first error for Flush.
		_, _ = w.Write(binary.BigEndian.AppendUint32(nil, uint32(len(frame))))
		_, _ = w.Write(frame)
	}
	return w.Flush()
}

func readFrame(r io.Reader) ([]byte, error) {
	var prefix [4]byte
	if _, err := io.ReadFull(r, prefix[:]); err != nil {
		return nil, err
	}
	length := binary.BigEndian.Uint32(prefix[:])
	if length > maxFrame {
		return nil, fmt.Errorf("a frame claims %d bytes", length)
	}
	frame := make([]byte, length)
	_, err := io.ReadFull(r, frame)
	return frame, err
}

func readHead(r io.Reader, head any) error {
	frame, err := readFrame(r)
	if err != nil {
		return err
	}
	return json.Unmarshal(frame, head)
}
