package address_test

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/fault"
	"rouse/runtime/gateway/address"
)

func TestOnlyTheOpenInternetIsPublic(t *testing.T) {
	for text := range strings.FieldsSeq(`127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.9 100.64.0.1 100.127.255.255
		0.0.0.0 0.1.2.3 224.0.0.1 240.0.0.1 255.255.255.255 198.18.0.1 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ff0e::1
		::10.0.0.1 ::ffff:0:a00:1 64:ff9b:1::1 2001:0:1::1 2002:7f00:1::1%eth0`) {
		assert.False(t, address.Public(netip.MustParseAddr(text)), text)
	}
	for text := range strings.FieldsSeq("203.0.113.1 100.128.0.1 172.32.0.1 2001:db8::1") {
		assert.True(t, address.Public(netip.MustParseAddr(text)), text)
	}
	assert.False(t, address.Public(netip.Addr{}))
}

func TestAWrappedAddressIsJudgedByTheOneInside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.OneOf(rapid.SampledFrom([]byte{0, 10, 100, 127, 169, 172, 192, 224}), rapid.Byte()).Draw(t, "first")
		b := [4]byte(append([]byte{first}, rapid.SliceOfN(rapid.Byte(), 3, 3).Draw(t, "rest")...))
		for _, wrapped := range [][16]byte{
			{10: 0xff, 0xff, b[0], b[1], b[2], b[3]},
			{0, 0x64, 0xff, 0x9b, 12: b[0], b[1], b[2], b[3]},
			{0x20, 0x02, b[0], b[1], b[2], b[3], 15: 1},
		} {
			assert.Equal(t, address.Public(netip.AddrFrom4(b)), address.Public(netip.AddrFrom16(wrapped)), netip.AddrFrom16(wrapped))
		}
	})
}

func target(t *testing.T, text string) address.Target {
	t.Helper()
	parsed, err := address.ParseTarget(text, 443)
	require.NoError(t, err)
	return parsed
}

func TestPatternsCoverOnlyTheirHostsAndPorts(t *testing.T) {
	for _, c := range []struct{ pattern, normal, covered, others string }{
		{"Example.COM.", "example.com", "example.com EXAMPLE.com.:80 ｅxample。com", "a.example.com notexample.com example.com.test example.com:22"},
		{"*.example.com", "*.example.com", "a.example.com a.b.example.com r3---x_y.example.com", "example.com aexample.com a.example.com:8080"},
		{"example.com:8443", "example.com:8443", "example.com:8443", "example.com example.com:80"},
		{"*.bücher.example:81", "*.xn--bcher-kva.example:81", "a.BÜCHER.example:81 a.xn--bcher-kva.example:81", "a.bucher.example:81"},
		{"203.0.113.7", "203.0.113.7", "203.0.113.7 [::ffff:203.0.113.7]:80", "203.0.113.70"},
		{"[2001:DB8:0::1]:81", "[2001:db8::1]:81", "[2001:db8::1]:81", "[2001:db8::1]"},
	} {
		pattern, err := address.ParsePattern(c.pattern)
		require.NoError(t, err)
		assert.Equal(t, c.normal, pattern.String())
		for text := range strings.FieldsSeq(c.covered) {
			assert.True(t, pattern.Matches(target(t, text)), "%s, %s", c.pattern, text)
		}
		for text := range strings.FieldsSeq(c.others) {
			assert.False(t, pattern.Matches(target(t, text)), "%s, %s", c.pattern, text)
		}
	}
}

func TestMalformedEntriesAreBadInput(t *testing.T) {
	for _, text := range []string{
		"", "*", "*.", ".", "a.*.com", "*example.com", "https://example.com", "example.com/path", "user@example.com", "a b.com", "a..com",
		"example.com..", "example.com:", "example.com:0", "example.com:65536", "example.com:https", "example.com\n", "a\x00.com",
		"2130706433", "0x7f.1", "010.0.0.1", "*.10.0.0.1", "fe80::1%eth0", "[::1", "10.0.0.0/33", "::ffff:10.0.0.0/104",
		strings.Repeat("a", 64) + ".com", strings.Repeat("a.", 130) + "com", strings.Repeat("a", 1<<20),
	} {
		_, err := address.ParsePattern(text)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), "pattern %.40q", text)
		_, err = address.ParsePrivate(text)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), "private %.40q", text)
	}
}

func TestPrivateEntriesOpenNamesAddressesAndRanges(t *testing.T) {
	for _, c := range []struct {
		entry, target, addr string
		want                bool
	}{
		{"DB.internal", "db.internal:5432", "10.0.0.5", true},
		{"db.internal:5432", "db.internal:22", "10.0.0.5", false},
		{"db.internal", "other.internal", "10.0.0.5", false},
		{"*.internal", "other.internal", "10.0.0.5", true},
		{"10.0.0.5", "any.test", "::ffff:10.0.0.5", true},
		{"10.0.0.5", "any.test", "10.0.0.6", false},
		{"10.0.0.0/8:443", "any.test", "10.9.9.9", true},
		{"10.0.0.0/8:443", "any.test:80", "10.9.9.9", false},
		{"fd00::/8", "any.test:81", "fd00::1", true},
		{"[fd00::/8]:443", "any.test", "fd00::1", true},
		{"[fd00::/8]:443", "any.test", "fe80::1", false},
	} {
		entry, err := address.ParsePrivate(c.entry)
		require.NoError(t, err)
		assert.Equal(t, c.want, entry.Covers(target(t, c.target), netip.MustParseAddr(c.addr)), "%+v", c)
	}
}
