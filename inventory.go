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
// If it is brief, a shape has no cells if it has a polygon, or an area of over 100,000.
func (in *Instance) Inventory(ctx context.Context, limit int, brief bool) (Inventory, error) {
	if in.Puzzle() == nil {
		return Inventory{}, errNoPieces
	}
	return abandon.Value(ctx, func() (Inventory, error) {
		reason, err := in.Puzzle().Impossible()
		if err != nil {
			return Inventory{}, in.refuse(err)
		}
		inventory := view.TakeInventory(in.Puzzle(), max(0, limit), brief)
		inventory.Reason = reason
		listed := *in.Puzzle()
		listed.Pieces = listed.Pieces[:len(inventory.Pieces)]
		inventory.Merged, err = listed.Merged(ctx)
		return inventory, err
	})
}
