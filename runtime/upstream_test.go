package runtime

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func TestAProvidersRefusalIsNamedAndStillReachesTheAgentWhole(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte(`{"error":{"details":[{"reason":"API_KEY_INVALID"}]}}`))
	require.NoError(t, err)
	require.NoError(t, packer.Close())

	for _, c := range []struct {
		status int
		body   string
		want   fault.Code
	}{
		{http.StatusOK, `"insufficient_quota"`, ""},
		{http.StatusBadRequest, `{"error":"prompt is too long"}`, ""},
		{http.StatusBadRequest, packed.String(), fault.ProviderAuth},
		{http.StatusUnauthorized, "", fault.ProviderAuth},
		{http.StatusTooManyRequests, `{"error":{"code":"insufficient_quota"}}`, fault.ProviderRejected},
		{http.StatusTooManyRequests, string(make([]byte, 3*complaintBytes)), fault.ProviderRateLimited},
		{http.StatusBadGateway, "", fault.ProviderUnavailable},
	} {
		response := &http.Response{StatusCode: c.status, Body: io.NopCloser(bytes.NewBufferString(c.body))}
		code, _ := refusalOf(response)
		assert.Equal(t, c.want, code, c.status)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		assert.Equal(t, c.body, string(body))
	}
}
