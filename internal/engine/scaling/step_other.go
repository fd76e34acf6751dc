//go:build !amd64

package scaling

const vectorized = false

func step(b *batch) { stepPortable(b) }
