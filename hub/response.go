package hub

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
)

const (
	// An answer leaves in pieces of chunkBytes. Its client must take each within chunkTimeout, and all
	// within answerTimeout.
	chunkBytes    = 64 << 10
	chunkTimeout  = 20 * time.Second
	answerTimeout = 10 * time.Minute
	bodyTimeout   = time.Minute
)

// A response is the answer to a request that is being served as a job. It gathers what is written,
// and sends it while the job has no turn at a core. So a handler that fails early can still refuse.
type response struct {
	*limits.Job
	to       http.ResponseWriter
	deadline time.Time
	status   int
	gathered []byte
	begun    bool // the status has left
}

// A jobFunc writes its answer, or returns why it cannot.
type jobFunc func(*response, *http.Request) error

// asJob serves a route within the shares of its room, or of its purpose: see clientOf.
func (h *Hub) asJob(purpose string, serve jobFunc) apiFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		job, err := h.jobs.Begin(r.Context(), h.clientOf(r, purpose))
		if err != nil {
			return err
		}
		defer job.End()
		answer := &response{Job: job, to: w, deadline: time.Now().Add(answerTimeout), status: http.StatusOK}
		defer func() {
			if cause := recover(); cause != nil {
				h.failures.Panicked("a request", cause)
				err = failure.ErrPanic
			}
			if err != nil && answer.begun {
				h.failures.Note(err)
				panic(http.ErrAbortHandler) // so that nobody takes half a file for the whole
			} else if err != nil {
				h.refuse(w, r, err)
			}
		}()
		if err = serve(answer, r); err == nil {
			err = answer.send(nil)
		}
		return nil
	}
}

func (w *response) Header() http.Header { return w.to.Header() }

func (w *response) WriteHeader(status int) { w.status = status }

// Write does not copy a big p, so the job should hold its bytes.
func (w *response) Write(p []byte) (int, error) {
	if len(w.gathered)+len(p) <= chunkBytes {
		w.gathered = append(w.gathered, p...)
		return len(p), nil
	}
	return len(p), w.Pause(func() error { return w.send(p) })
}

func (w *response) send(rest []byte) error {
	if !w.begun {
		w.begun = true
		w.to.WriteHeader(w.status)
	}
	for _, data := range [][]byte{w.gathered, rest} {
		for chunk := range slices.Chunk(data, chunkBytes) {
			// A writer that has no deadlines is not a network's.
			_ = http.NewResponseController(w.to).SetWriteDeadline(time.Now().Add(min(chunkTimeout, time.Until(w.deadline))))
			if _, err := w.to.Write(chunk); err != nil {
				return errBrokeOff
			}
		}
	}
	w.gathered = w.gathered[:0]
	return nil
}

var errBrokeOff = refusal.New(errcode.BadMessage, "refusal.message.brokeOff")

// readBody holds the body's bytes for the job, before it reads them.
func (w *response) readBody(r *http.Request, maxBytes int64) ([]byte, error) {
	tooBig := refusal.New(errcode.TooBig, "refusal.request.tooBig", "most", int(maxBytes>>10))
	size := r.ContentLength
	if size < 0 || size > maxBytes {
		size = maxBytes
	}
	if err := w.Hold(int(size)); err != nil {
		return nil, err
	}
	_ = http.NewResponseController(w.to).SetReadDeadline(time.Now().Add(bodyTimeout))
	body := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(w.to, r.Body, maxBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooBig
	}
	if err != nil {
		return nil, errBrokeOff
	}
	return body.Bytes(), nil
}

// askedLanguage is that of an API's answer. Programs get English, whatever their Accept-Language.
func askedLanguage(r *http.Request) *words.Language { return words.Match(r.URL.Query().Get("lang")) }

func (h *Hub) refuse(w http.ResponseWriter, r *http.Request, err error) {
	why := refusal.In(askedLanguage(r), h.failures.Refuse(err))
	status := errcode.Status(why.Code)
	switch status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	for _, ofTheAnswer := range []string{"Content-Disposition", "Content-Encoding", "Content-Length"} {
		w.Header().Del(ofTheAnswer)
	}
	w.Header().Set("Cache-Control", "no-store")
	writeJSON(w, status, why)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}
