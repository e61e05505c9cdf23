package limits

import (
	"context"
	"errors"
	"runtime"
	"time"
)

const (
	// A job that works through more than this waits with the other big ones, so that a small one never
	// waits long.
	smallJobBytes = 256 << 10
	// maxWait is how long a job waits for its first turn. Once it has begun, it may finish.
	maxWait = 10 * time.Second
)

// ErrBusy refuses a job whose room or address has had its share.
var ErrBusy = errors.New("too much is being asked at once")

// Jobs bounds what requests cost: how many there are, the memory that they hold, and the cores that
// they take from the races. It is safe for concurrent use.
type Jobs struct {
	count, memory     *Budget
	small, big, reads *queue
}

// NewJobs has the shares that docs/operating.md states.
func NewJobs() *Jobs {
	cores := Shares{Room: 1, Address: 1, All: max(1, runtime.GOMAXPROCS(0)/4)}
	return &Jobs{
		count:  NewBudget(Shares{Room: 1500, Address: 3000, All: 20_000}),
		memory: NewBudget(Shares{Room: 32 << 20, Address: 128 << 20, All: 512 << 20}),
		small:  newQueue(cores),
		big:    newQueue(cores),
		reads:  newQueue(Shares{Room: 1, Address: 4, All: 12}),
	}
}

// A Job is one request. It is not safe for concurrent use.
type Job struct {
	jobs   *Jobs
	ctx    context.Context
	client Client

	count, memory Account
	held, read    int // bytes: by Hold, and by the last Read
	size          int // bytes to work through
	begun         bool
	endTurn       func() // nil unless it has a core
}

// Begin counts a job until its End. It stops waiting when ctx ends.
func (js *Jobs) Begin(ctx context.Context, client Client) (*Job, error) {
	j := &Job{jobs: js, ctx: ctx, client: client, count: js.count.Open(client), memory: js.memory.Open(client)}
	if !j.count.Try(1) {
		return nil, ErrBusy
	}
	return j, nil
}

// End gives back all that the job holds.
func (j *Job) End() {
	j.memory.Set(0)
	j.count.Set(0)
}

// Hold comes before the job takes so many more bytes, which count until its End.
func (j *Job) Hold(bytes int) error {
	if !j.memory.Try(j.held + bytes + j.read) {
		return ErrBusy
	}
	j.held += bytes
	return nil
}

// Work runs do on a turn at a core. bytes is about how much do reads or writes. Any I/O within it
// goes through Pause or Read.
func (j *Job) Work(bytes int, do func() error) error {
	j.size += bytes
	if err := j.takeCore(); err != nil {
		return err
	}
	defer j.leaveCore()
	j.begun = true
	return do()
}

// Pause runs wait, and lets others have the job's core meanwhile.
func (j *Job) Pause(wait func() error) error {
	hadCore := j.endTurn != nil
	j.leaveCore()
	if err := wait(); err != nil {
		return err
	}
	if hadCore {
		return j.takeCore()
	}
	return nil
}

// Yield lets others have a turn, in the midst of long Work.
func (j *Job) Yield() error { return j.Pause(func() error { return nil }) }

// Read is Pause for a read from the log, whose size shows only afterwards. Few run at once, which
// bounds what they take. The bytes that read keeps count until the next Read.
func (j *Job) Read(read func() (kept int, err error)) error {
	return j.Pause(func() error {
		done, err := j.await(j.jobs.reads)
		if err != nil {
			return err
		}
		defer done()
		if j.read == 0 && !j.memory.Try(j.held) {
			return ErrBusy
		}
		j.read, err = read()
		j.memory.Set(j.held + j.read)
		return err
	})
}

func (j *Job) takeCore() (err error) {
	q := j.jobs.small
	if j.size > smallJobBytes {
		q = j.jobs.big
	}
	j.endTurn, err = j.await(q)
	return err
}

func (j *Job) leaveCore() {
	if j.endTurn != nil {
		j.endTurn()
		j.endTurn = nil
	}
}

func (j *Job) await(q *queue) (done func(), err error) {
	ctx := j.ctx
	if !j.begun {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, maxWait)
		defer cancel()
	}
	if done = q.take(ctx, j.client); done != nil {
		return done, nil
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	return nil, ErrBusy
}
