package dovetail

import (
	"context"

	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/view"
)

// An Inventory has a puzzle's board and pieces, as they were understood. As JSON it has the keys of
// dovetail pieces --json.
type Inventory = view.Inventory

// Inventory describes the puzzle, with at most so many of its pieces. It makes no encoding.
func (in *Instance) Inventory(ctx context.Context, limit int) (Inventory, error) {
	if in.Puzzle() == nil {
		return Inventory{}, errNoPieces
	}
	return abandon.Value(ctx, func() (Inventory, error) {
		reason, err := in.Puzzle().Impossible()
		if err != nil {
			return Inventory{}, in.refuse(err)
		}
		inventory := view.TakeInventory(in.Puzzle(), max(0, limit))
		inventory.Reason = reason
		return inventory, nil
	})
}
