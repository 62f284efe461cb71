FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN make build && go run ./release/pack -notices bin/rouse >bin/THIRD_PARTY_NOTICES

# Agents get this image's programs. Build on it to add your toolchains.
FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap ca-certificates curl git openssh-client postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/rouse rouse
COPY --from=build /src/bin/rouse /usr/local/bin/rouse
COPY --from=build /src/LICENSE /src/bin/THIRD_PARTY_NOTICES /usr/share/doc/rouse/
USER rouse
WORKDIR /var/lib/rouse
VOLUME /var/lib/rouse
# Docker's defaults forbid the sandbox. The server then refuses to start, and says what to allow.
ENV ROUSE_LISTEN=0.0.0.0:4780 ROUSE_SANDBOX=require
EXPOSE 4780
HEALTHCHECK --start-period=1m CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:4780/readyz"]
ENTRYPOINT ["rouse"]
CMD ["serve"]
