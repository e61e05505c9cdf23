package fanout

// A viewer that would cost too much falls behind: it is sent nothing until its socket has drained,
// and then a fresh snapshot, which replaces all that it missed.
const (
	maxBacklogBytes = 128 << 10
	// What one tick may queue for a class of viewers, and for single viewers in all. A part costs
	// partBytes besides its data.
	maxClassBytes = 2 << 20
	maxOwnBytes   = 32 << 20
	partBytes     = 48
	checkEveryMs  = 100
)

// affords reports whether more may be queued for a welcomed viewer. Ask before encoding it.
func (a *Audience) affords(v *Viewer) bool {
	if a.ownBytes > maxOwnBytes || a.classBytes[v.class] > maxClassBytes {
		a.leaveBehind(v)
	}
	return !v.behind
}

func (a *Audience) leaveBehind(v *Viewer) {
	if !v.behind {
		v.behind, v.seen, v.own, a.pending = true, a.sent[v.class], nil, true
		a.resyncs()
	}
}

// checkBacklog comes just before the viewer's frame, so a snapshot that it makes is not held.
func (a *Audience) checkBacklog(v *Viewer) {
	if !v.welcomed {
		return
	}
	backlog := v.Socket.Backlog()
	if backlog > maxBacklogBytes || a.classBytes[v.class] > maxClassBytes {
		a.leaveBehind(v)
	}
	if v.behind && backlog == 0 {
		a.unwelcome(v)
		v.behind = false
		a.seat(v)
		a.tellSnapshot(v)
		a.catchUp(v, v.seen)
	}
}
