package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/internal/base/text"
)

// readOPB reads the linear pseudo-Boolean constraints of the PB competitions, if their coefficients
// are 1 or -1, and any linear objective. Constraint k is the item "c.k", which is no variable's name.
func readOPB(r io.Reader, o Options) (*File, error) {
	p := opbReader{numbers: map[string]int{}, declaredConstraints: -1}
	last, err := eachLine(r, p.readLine)
	switch {
	case err != nil:
		return nil, err
	case p.begun:
		return nil, fmt.Errorf(`line %d: the input ends before ";", so it may be cut short`, last)
	case p.constraints < p.declaredConstraints && !o.IgnoreHeader:
		return nil, fmt.Errorf("line %d: the input ends after %d of the %d constraints that the header declares"+wrongHeader, last, p.constraints, p.declaredConstraints)
	}
	if err := p.renumber(); err != nil {
		return nil, err
	}
	file, err := p.file()
	if err != nil {
		return nil, err
	}
	file.Maximize = p.maximize
	if p.declaredConstraints >= 0 && !o.IgnoreHeader && (p.vars != p.declaredVars || p.constraints != p.declaredConstraints) {
		file.Warnings = append(file.Warnings, fmt.Sprintf("the header declares %d variables and %d constraints, but there are %d and %d",
			p.declaredVars, p.declaredConstraints, p.vars, p.constraints))
	}
	return file, nil
}

type opbReader struct {
	boolean
	numbers                           map[string]int // of the variables, in the order in which they appear
	declaredVars, declaredConstraints int
	constraints                       int
	hasObjective, maximize            bool
	statement
}

// A statement is the objective or the constraint that is being read.
type statement struct {
	begun, objective bool
	terms            []term
	relation         string

	// These are the parts of a term or of a bound that have come so far.
	sign, number       int64 // 0 for no sign
	hasNumber, negated bool
	afterVariable      bool
}

type term struct {
	literal     int32
	coefficient int64
}

var opbHeader = regexp.MustCompile(`^\*\s*#variable=\s*(\d{1,9})\s+#constraint=\s*(\d{1,9})\b`)

func (p *opbReader) readLine(line []byte) error {
	if p.declaredConstraints < 0 {
		if match := opbHeader.FindSubmatch(line); match != nil {
			p.declaredVars, _ = strconv.Atoi(string(match[1]))
			p.declaredConstraints, _ = strconv.Atoi(string(match[2]))
		}
	}
	// A star begins a comment, unless it is a sign of multiplication.
	for first := true; len(line) > 0 && (line[0] != '*' || p.begun && !first); first = false {
		token := nextToken(line)
		if err := p.readToken(string(token)); err != nil {
			return err
		}
		line = bytes.TrimSpace(line[len(token):])
	}
	return nil
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// nextToken returns the number, name, relation or sign that some text begins with.
func nextToken(line []byte) []byte {
	continues := func(byte) bool { return false }
	switch first := line[0]; {
	case isDigit(first):
		continues = func(c byte) bool { return isDigit(c) || c == '.' }
	case isLetter(first):
		continues = func(c byte) bool { return isLetter(c) || isDigit(c) || strings.IndexByte("[]{}^", c) >= 0 }
	case strings.IndexByte("<=>!", first) >= 0:
		continues = func(c byte) bool { return strings.IndexByte("<=>", c) >= 0 }
	case first >= 0x80:
		continues = func(c byte) bool { return c >= 0x80 }
	}
	n := 1
	for n < len(line) && continues(line[n]) {
		n++
	}
	rest := bytes.TrimLeft(line[n:], " \t")
	if isLetter(line[0]) && bytes.HasPrefix(rest, []byte(":")) {
		n = len(line) - len(rest) + 1
	}
	return line[:n]
}

func (p *opbReader) readToken(token string) error {
	first, afterVariable := !p.begun, p.afterVariable
	p.begun, p.afterVariable = true, false
	switch {
	case token == ";":
		return p.end()
	case first && token == "[", first && strings.HasPrefix(token, "soft") && strings.HasSuffix(token, ":"):
		return errors.New("soft constraints, as in WBO, are not supported")
	case first && isLetter(token[0]) && strings.HasSuffix(token, ":"):
		return p.beginObjective(strings.TrimRight(token, ": \t"))
	case p.relation != "" && p.hasNumber:
		return fmt.Errorf(`%s follows the bound, where ";" should be`, text.Quote(token))
	case afterVariable && (token == "*" || token == "~" || isLetter(token[0])):
		return errors.New("a product of variables is not supported")
	case token == "+" || token == "-":
		return p.readSign(token)
	case isDigit(token[0]) && !p.hasNumber && !p.negated:
		return p.readNumber(token)
	case p.relation != "":
		return fmt.Errorf("%s stands where the bound should be, which is a whole number", text.Quote(token))
	case token == "*" && p.hasNumber && !p.negated:
		return nil
	case token == "~" && !p.negated:
		p.negated = true
		return nil
	case isLetter(token[0]) && !strings.HasSuffix(token, ":"):
		return p.readVariable(token)
	case slices.Contains([]string{">=", "<=", "=", "==", ">", "<"}, token) && !p.objective && !p.inTerm():
		p.relation = token
		return nil
	}
	return fmt.Errorf("%s is out of place, or not supported", text.Quote(token))
}

func (s *statement) inTerm() bool { return s.sign != 0 || s.hasNumber || s.negated }

// take returns the signed number that has been read, which is 1 if there is none, and forgets it.
func (s *statement) take() int64 {
	value := int64(1)
	if s.hasNumber {
		value = s.number
	}
	if s.sign < 0 {
		value = -value
	}
	s.sign, s.hasNumber, s.negated = 0, false, false
	return value
}

func (p *opbReader) beginObjective(word string) error {
	switch {
	case word != "min" && word != "max":
		return fmt.Errorf(`%s is neither "min:" nor "max:"`, text.Quote(word+":"))
	case p.hasObjective:
		return errors.New("a second objective")
	}
	p.hasObjective, p.objective, p.maximize = true, true, word == "max"
	return p.admit(0)
}

func (p *opbReader) readSign(sign string) error {
	if p.hasNumber || p.negated {
		if err := p.endConstant(); err != nil {
			return err
		}
	}
	if p.sign == 0 {
		p.sign = 1
	}
	if sign == "-" {
		p.sign = -p.sign
	}
	return nil
}

func (p *opbReader) readNumber(digits string) (err error) {
	p.hasNumber = true
	p.number, err = strconv.ParseInt(digits, 10, 64)
	switch {
	case strings.Contains(digits, "."):
		return fmt.Errorf("%s is not a whole number", text.Quote(digits))
	case err != nil && p.relation == "": // a bound that large is as good as any other
		return fmt.Errorf("%s does not fit in 64 bits", text.Quote(digits))
	}
	return nil
}

// endConstant takes a term that has no variable.
func (p *opbReader) endConstant() error {
	if !p.objective || !p.hasNumber || p.negated {
		return errors.New("a term has no variable")
	}
	return p.prefer("constant."+strconv.Itoa(len(p.soft)+1), nil, p.take())
}

func (p *opbReader) readVariable(name string) error {
	if p.numbers[name] == 0 {
		p.names = append(p.names, name)
		p.numbers[name] = len(p.names)
	}
	literal := literalOf(p.numbers[name], !p.negated)
	coefficient := p.take()
	p.afterVariable = true
	switch {
	case p.objective:
		return p.charge(literal, coefficient)
	case coefficient < -1 || coefficient > 1:
		return errCoefficient(name, coefficient)
	}
	p.terms = append(p.terms, term{literal, coefficient})
	return nil
}

func errCoefficient(name string, coefficient int64) error {
	return fmt.Errorf("%s has the coefficient %d, but in a constraint only 1 and -1 are supported", text.Quote(name), coefficient)
}

// end takes a statement at its semicolon.
func (p *opbReader) end() (err error) {
	switch {
	case p.objective && p.inTerm():
		err = p.endConstant()
	case p.objective, p.relation == "" && len(p.terms) == 0 && !p.inTerm():
	case p.relation == "" || !p.hasNumber:
		err = errors.New(`the constraint does not end with a relation and a bound, such as ">= 1"`)
	default:
		err = p.endConstraint()
	}
	p.statement = statement{terms: p.terms[:0]}
	return err
}

// endConstraint restates a constraint as bounds on how many literals are true, since -x is ~x - 1.
func (p *opbReader) endConstraint() error {
	const far = math.MaxInt32 / 2 // beyond any sum
	bound := int(max(-far, min(p.take(), far)))
	slices.SortFunc(p.terms, func(a, b term) int { return int(a.literal - b.literal) })
	var literals []int32
	for rest := p.terms; len(rest) > 0; {
		positive, sum := rest[0].literal&^1, int64(0)
		for ; len(rest) > 0 && rest[0].literal&^1 == positive; rest = rest[1:] {
			if rest[0].literal == positive {
				sum += rest[0].coefficient
			} else {
				sum -= rest[0].coefficient
				bound -= int(rest[0].coefficient)
			}
		}
		switch sum {
		case 0:
		case 1:
			literals = append(literals, positive)
		case -1:
			literals = append(literals, positive^1)
			bound++
		default:
			return errCoefficient(p.names[positive/2], sum)
		}
	}
	least, most := bound, bound
	switch p.relation {
	case ">=":
		most = far
	case ">":
		least, most = bound+1, far
	case "<=":
		least = 0
	case "<":
		least, most = 0, bound-1
	}
	p.constraints++
	p.require("c."+strconv.Itoa(p.constraints), literals, least, most)
	return nil
}

// renumber gives variable xN the number N, if all have such names. There are then as many as the
// header declares, at least.
func (p *opbReader) renumber() error {
	numbers := make([]int, len(p.names))
	for j, name := range p.names {
		n, err := strconv.Atoi(name[1:])
		if err != nil || name[0] != 'x' || name[1] == '0' {
			return p.mention(len(p.names))
		}
		numbers[j] = n
	}
	if err := p.mention(slices.Max(append(numbers, p.declaredVars))); err != nil {
		return err
	}
	moved := func(literal int32) int32 { return literalOf(numbers[literal/2], literal&1 == 0) }
	for j, literal := range p.literals.Values {
		p.literals.Values[j] = moved(literal)
	}
	if p.costs != nil {
		costs := make(map[int32]int64, len(p.costs))
		for literal, cost := range p.costs {
			costs[moved(literal)] = cost
		}
		p.costs = costs
	}
	p.names = nil
	return nil
}
