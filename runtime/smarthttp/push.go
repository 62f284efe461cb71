package smarthttp

import (
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"rouse/fault"
)

// maxRequestBytes bounds what comes before the pack. Most of that is a shallow clone's boundary.
const maxRequestBytes = 4 << 20

var zeroIDs = map[string]string{"sha1": strings.Repeat("0", 40), "sha256": strings.Repeat("0", 64)}

// AdvertisePush tells a client that is about to push which refs exist. ids is keyed by ref.
func AdvertisePush(objectFormat string, ids map[string]string) string {
	if len(ids) == 0 {
		ids = map[string]string{"capabilities^{}": zeroIDs[objectFormat]}
	}
	var out strings.Builder
	out.WriteString(Banner(ReceivePack))
	capabilities := "\x00report-status delete-refs side-band-64k atomic ofs-delta object-format=" + objectFormat
	for _, ref := range slices.Sorted(maps.Keys(ids)) {
		out.WriteString(packet(ids[ref] + " " + ref + capabilities + "\n"))
		capabilities = ""
	}
	return out.String() + flush
}

// Command asks to move Ref. Old is empty for a new ref, and New for a deletion.
type Command struct{ Ref, Old, New string }

// Request is a push, up to its pack.
type Request struct {
	// Commands is empty when git only tests its credentials, as it does before a large push.
	Commands []Command
	Atomic   bool
	sideband bool
}

var command = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64}) ([0-9a-f]{40}|[0-9a-f]{64}) ([^\x00-\x20\x7f]+)$`)

// ReadRequest leaves body at the start of the pack. Its errors are BadInput.
func ReadRequest(body io.Reader) (req Request, err error) {
	body = io.LimitReader(body, maxRequestBytes)
	for {
		line, err := readLine(body)
		if err != nil {
			return req, fault.New(fault.BadInput, "the push's list of refs is malformed or longer than %d MiB: %w", maxRequestBytes>>20, err)
		}
		if line == "" {
			return req, nil
		}
		if strings.HasPrefix(line, "shallow ") {
			continue // a client's word on where history ends could hide commits from the approver
		}
		line, capabilities, _ := strings.Cut(line, "\x00")
		for capability := range strings.FieldsSeq(capabilities) {
			req.Atomic = req.Atomic || capability == "atomic"
			req.sideband = req.sideband || capability == "side-band-64k"
		}
		match := command.FindStringSubmatch(line)
		if match == nil {
			return req, fault.New(fault.BadInput, "%.100q is not a command of a push", line)
		}
		req.Commands = append(req.Commands, Command{Ref: match[3], Old: unlessZero(match[1]), New: unlessZero(match[2])})
	}
}

func unlessZero(id string) string {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}
