package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// base64Columns is where the base64 program breaks its lines.
const base64Columns = 76

// formsOf lists the spellings that common encoders give a secret, with repeats.
func formsOf(secret string) []string {
	escaped := jsonEscape(secret, false)
	query := url.QueryEscape(secret)
	forms := []string{
		secret,
		escaped, jsonEscape(secret, true), asciiOnly(escaped), strings.ReplaceAll(escaped, "/", `\/`),
		query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(secret),
		wrap(base64Within(base64.StdEncoding, secret, 0)),
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		padded := encoding.EncodeToString([]byte(secret))
		forms = append(forms, padded, strings.TrimRight(padded, "="))
		for offset := range 3 {
			forms = append(forms, base64Within(encoding, secret, offset))
		}
	}
	return forms
}

// base64Within returns the characters that depend on the secret alone when it starts
// offset bytes into a group of three, as it may after the "user:" of a Basic header.
func base64Within(encoding *base64.Encoding, secret string, offset int) string {
	encoded := encoding.EncodeToString(append(make([]byte, offset), secret...))
	return encoded[(offset*8+5)/6 : (offset+len(secret))*8/6]
}

func wrap(text string) string {
	var lines []string
	for ; len(text) > base64Columns; text = text[base64Columns:] {
		lines = append(lines, text[:base64Columns])
	}
	return strings.Join(append(lines, text), "\n")
}

// jsonEscape returns what stands between the quotes of a JSON string.
func jsonEscape(text string, escapeHTML bool) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(escapeHTML)
	_ = encoder.Encode(text) // a string always encodes
	return out.String()[1 : out.Len()-len("\"\n")]
}

func asciiOnly(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit < utf8.RuneSelf {
			out.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
