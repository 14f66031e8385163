package sandbox

import (
	"crypto/rand"
	"syscall"
)

const ordersFile = "orders.jsonl"

// OrderSignal tells an engine that there are new orders.
const OrderSignal = syscall.SIGUSR1

// An Order steers one running engine, or else releases a label in every engine, now and later.
type Order struct {
	ID       string   `json:"id"`
	Launch   string   `json:"launch,omitempty"`   // the one to steer
	Settings []string `json:"settings,omitempty"` // to steer it with
	Label    string   `json:"label,omitempty"`    // to release
}

// An obedience is an engine's answer to an Order.
type obedience struct {
	ID      string   `json:"id"`
	Refusal *Refusal `json:"refusal,omitempty"`
}

// A Refusal is why an engine would not be steered.
type Refusal struct {
	Reason string `json:"reason"`
	// OnlyFakes says that the settings are sound, and that a real engine cannot carry them out.
	OnlyFakes bool `json:"only_fakes,omitempty"`
}

func (r *Refusal) Error() string { return r.Reason }

// Give stores an order, and returns its id. The engines see it at their start, or on OrderSignal.
func (d *Dir) Give(o Order) (id string, err error) {
	o.ID = rand.Text()
	return o.ID, AppendJSON(d.Path(ordersFile), o)
}

// Obeyed reports whether a launch has dealt with an order. The error is its refusal.
func (d *Dir) Obeyed(launch, id string) (bool, error) {
	for _, answer := range ReadJSON[obedience](d.LaunchFile(launch, "obeyed")) {
		if answer.ID != id {
			continue
		}
		if answer.Refusal != nil {
			return true, answer.Refusal
		}
		return true, nil
	}
	return false, nil
}

// Orders hands one launch its orders, each once.
type Orders struct {
	Dir    *Dir
	Launch string
	seen   int
}

// Obey calls obey with each new order, and answers whoever gave it.
func (o *Orders) Obey(obey func(Order) *Refusal) {
	all := ReadJSON[Order](o.Dir.Path(ordersFile))
	for _, order := range all[min(o.seen, len(all)):] {
		if order.Launch != "" && order.Launch != o.Launch {
			continue
		}
		answer := obedience{ID: order.ID, Refusal: obey(order)}
		_ = AppendJSON(o.Dir.LaunchFile(o.Launch, "obeyed"), answer) // whoever gave the order times out
	}
	o.seen = max(o.seen, len(all))
}
