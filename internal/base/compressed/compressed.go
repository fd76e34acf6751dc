// Package compressed reads input that may be in gzip, xz or bzip2.
package compressed

import (
	"bufio"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/mikelolasagasti/xz"

	"github.com/dovetail/dovetail/internal/base/memory"
)

const (
	gzipMagic = "\x1f\x8b"
	xzMagic   = "\xfd7zXZ\x00"
	// These follow "BZh" and a digit, which alone could begin a text.
	bzip2Block, bzip2End = "1AY&SY", "\x17\x72\x45\x38\x50\x90"
)

// ErrCutShort is the error of a compressed file that ends too soon.
var ErrCutShort = errors.New("the compressed file is cut short")

// Open returns the contents of r, going by its first bytes. Input that is cut short or
// damaged gives an error by its end, so a reader must read that far. Archives and other
// binary files that have a well-known signature are refused by name.
func Open(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(tarMagicAt + len(tarMagic))
	ended := errors.Is(err, io.EOF)
	if err != nil && !ended {
		return nil, err
	}
	start := string(head)
	if kind := unreadKind(start); kind != "" {
		return nil, errors.New("it is " + kind)
	}
	d := decompressor{dictionary: min(memory.Headroom()-memory.Margin, math.MaxInt32)}
	switch {
	case start == "":
		return strings.NewReader(""), nil
	case begins(start, gzipMagic):
		d.contents, err = gzip.NewReader(buffered)
	case begins(start, xzMagic):
		d.contents, err = xz.NewReader(buffered, uint32(max(1, d.dictionary)))
	case isBzip2(start):
		d.contents, err = bzip2.NewReader(buffered), nil
	case ended: // a terminal reports the end just once
		return strings.NewReader(start), nil
	default:
		return buffered, nil
	}
	if err != nil {
		return nil, d.explain(err)
	}
	return d, nil
}

// begins reports whether the input has this signature, or ends inside it.
func begins(start, magic string) bool {
	return strings.HasPrefix(start, magic) || strings.HasPrefix(magic, start)
}

func isBzip2(start string) bool {
	if len(start) <= 3 {
		return begins(start, "BZh")
	}
	return start[:3] == "BZh" && '1' <= start[3] && start[3] <= '9' && (begins(start[4:], bzip2Block) || begins(start[4:], bzip2End))
}

// A decompressor puts the errors of the three libraries in one set of words.
type decompressor struct {
	contents   io.Reader
	dictionary int64 // the largest that an xz file may ask for
}

func (d decompressor) Read(p []byte) (int, error) {
	n, err := d.contents.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = d.explain(err)
	}
	return n, err
}

func (d decompressor) explain(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, xz.ErrBuf):
		return ErrCutShort
	case errors.Is(err, xz.ErrMemlimit):
		return fmt.Errorf("the xz file's dictionary is larger than the %s that this process can give it; unpack the file first", humanize.IBytes(uint64(max(0, d.dictionary))))
	}
	return fmt.Errorf("the compressed file cannot be read: %w", err)
}

const tarMagic, tarMagicAt = "ustar", 257

// unreadKind names a binary format, with what to do about it, or returns "".
func unreadKind(start string) string {
	const unpack, export = "; unpack it first (gzip, xz and bzip2 are read as they are)", "; save the matrix as CSV"
	for _, kind := range [][2]string{
		{"\x28\xb5\x2f\xfd", "in zstd" + unpack},
		{"\x04\x22\x4d\x18", "in LZ4" + unpack},
		{"\x5d\x00\x00", "in LZMA, the forerunner of xz" + unpack},
		{"LZIP\x01", "in lzip" + unpack},
		{"\x1f\x9d", "in the format of compress (.Z)" + unpack},
		{"7z\xbc\xaf\x27\x1c", "a 7z archive" + unpack},
		{"Rar!\x1a\x07", "a RAR archive" + unpack},
		{"PK\x03\x04", "a zip archive, or a workbook such as .xlsx or .ods; unpack an archive first, and save a sheet as CSV"},
		{"\xd0\xcf\x11\xe0", "an Office file such as .xls" + export},
		{"\x93NUMPY", "a NumPy array (.npy)" + export},
		{"MATLAB 5.0 MAT-file", "a MATLAB file" + export},
		{"\x89HDF", "an HDF5 file" + export},
		{"PAR1\x15", "a Parquet file" + export},
		{"%PDF-", "a PDF document, not a problem"},
		{"\x89PNG", "a PNG image, not a problem"},
	} {
		if strings.HasPrefix(start, kind[0]) {
			return kind[1]
		}
	}
	if len(start) > tarMagicAt && start[tarMagicAt:] == tarMagic && strings.Contains(start, "\x00") {
		return "a tar archive" + unpack
	}
	return ""
}

// Ending returns that of a file's name in lower case, once a last .gz, .xz or .bz2 is taken off.
func Ending(name string) string {
	name = strings.ToLower(name)
	if last := filepath.Ext(name); slices.Contains([]string{".gz", ".xz", ".bz2"}, last) {
		name = strings.TrimSuffix(name, last)
	}
	return filepath.Ext(name)
}
