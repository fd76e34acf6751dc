package guide

// These were fitted together, by stochastic gradient descent on the time to
// solve randomly cut squares. Scores are on the scale of the natural logarithm
// of a state's number of solutions.
const (
	firstWidth float64 = 4.4
	widening   float64 = 1.3 // from one beam to the next
	estimated  float64 = 3   // moves kept on their estimates, for each place in the beam
	assessed   float64 = 1.2 // states made and assessed, for each place in the beam

	sizeWorth  float32 = 4   // of an option of the mean length
	rimWorth   float32 = 0.2 // of a lone item, for each link that leaves its options
	hardWorth  float32 = 0
	hardScale  float32 = 200
	squeak     float32 = 0.65 // the worth that an item gains when a beam leaves it open
	exposure   float32 = 0.15 // the cost of a link between a covered item and an open one
	noise      float32 = 0.02 // the most that chance adds to a move's score
	scarcity   float64 = 0.46 // the penalty of an item with one option
	relief     float64 = 0.75 // the power of its count by which that falls
	loneWeight float32 = 0.5  // the share of that penalty for an item without neighbours
	sweepDelay float32 = 1.7  // how much the end of the sweep is put off
)
