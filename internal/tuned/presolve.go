package tuned

import (
	"context"

	"github.com/dovetail/dovetail/internal/model"
	"github.com/dovetail/dovetail/internal/work"
)

// Presolve returns a simplified model in which to search the pieces. If there is
// just one, the model's solutions are exactly that piece's.
func Presolve(ctx context.Context, m *model.Model, pieces []work.Piece) (*model.Model, error) {
	var with, without []int32
	if len(pieces) == 1 {
		var possible bool
		if with, without, possible = pieces[0].In(m); !possible {
			return model.Impossible(), nil
		}
	}
	return m.Reduce(ctx, with, without)
}
