//go:build !amd64

package kernel

// Available lists the kernels that this processor can run, slowest first.
func Available() []Kernel { return []Kernel{Portable} }

// Sift is described in sift_amd64.go.
func (Kernel) Sift(m *Matrix, live []uint64, candidates []int32, open int32, children []uint64, keys []uint32) uint64 {
	return siftPortable(m, live, candidates, open, children, keys)
}
