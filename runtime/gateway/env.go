package gateway

// URL is the gateway's address as the run's processes see it.
func (g *Gateway) URL() string { return "http://" + g.addr }

// ModelURL stands in for the vendor's base URL, less any /v1.
func (g *Gateway) ModelURL() string { return g.URL() + modelsPrefix }

// Token opens the gateway until Close.
func (g *Gateway) Token() string { return string(g.token) }

// Env returns the variables that lead a run's processes, and their git, to the gateway.
func (g *Gateway) Env() []string {
	// An agent's own test servers are on the loopback of its box, where the gateway cannot reach.
	const direct = "localhost,127.0.0.1,::1"
	proxy := "http://rouse:" + g.Token() + "@" + g.addr
	repos := g.URL() + gitPrefix
	return []string{
		"ROUSE_GATEWAY_URL=" + g.URL(),
		"ROUSE_GATEWAY_TOKEN=" + g.Token(),
		"HTTP_PROXY=" + proxy, "http_proxy=" + proxy,
		"HTTPS_PROXY=" + proxy, "https_proxy=" + proxy,
		"NO_PROXY=" + direct, "no_proxy=" + direct,
		"GIT_CONFIG_COUNT=2",
		"GIT_CONFIG_KEY_0=url." + repos + ".insteadOf", "GIT_CONFIG_VALUE_0=rouse://repo/",
		"GIT_CONFIG_KEY_1=http." + repos + ".extraHeader", "GIT_CONFIG_VALUE_1=Authorization: Bearer " + g.Token(),
	}
}
