package host

// A Branch is a path through the runtime that only an unusual event leads to.
// A search that never takes one has not tested it.
type Branch string

// The branches.
const (
	ChangeProven  Branch = "lost-reply-proven"
	GuardRefused  Branch = "guard-refused"
	ScreenMoved   Branch = "screen-moved-before-key"
	PaneLocated   Branch = "pane-found-by-id"
	CreateRetried Branch = "create-retried"
	NameReused    Branch = "name-reused"
	GateRepeated  Branch = "gate-answered-again"
	ArrowRepeated Branch = "arrow-repeated"
	EnterRepeated Branch = "enter-repeated"
	DraftCleared  Branch = "draft-cleared"
	PaneEnlarged  Branch = "pane-enlarged"
	TreeKilled    Branch = "tree-needed-kill"
)

// Branches lists them all.
var Branches = []Branch{
	ChangeProven, GuardRefused, ScreenMoved, PaneLocated, CreateRetried, NameReused,
	GateRepeated, ArrowRepeated, EnterRepeated, DraftCleared, PaneEnlarged, TreeKilled,
}
