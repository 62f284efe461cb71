// Command pack builds a release's archives and their checksums. Run it from the repository's root, as `make dist` does.
package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"rouse/release"
)

var (
	validVersion  = regexp.MustCompile(`^[0-9][0-9A-Za-z.+-]{0,63}$`)
	validPlatform = regexp.MustCompile(`^[a-z0-9]+/[a-z0-9]+$`)
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the release's version, if it is not the one in the source")
	program := flag.String("notices", "", "pack nothing, and print the third-party notices of this built `program`")
	flag.Parse()
	var err error
	if *program != "" {
		err = printNotices(*program)
	} else {
		err = pack(".", "dist", cmp.Or(*version, release.Version), flag.Args(), compile)
	}
	if err != nil {
		log.Fatal("pack: ", err)
	}
}

func printNotices(program string) error {
	text, err := notices(".", program)
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	return err
}

// target is one build of the program.
type target struct{ version, system, processor string }

// compiler writes a target's program, and returns its third-party notices.
type compiler func(t target, program string) ([]byte, error)

// compile passes flags only to the linker, so that it shares compiled packages with `make build`.
func compile(t target, program string) ([]byte, error) {
	build := exec.Command("go", "build", "-ldflags", "-s -w -X rouse/release.Version="+t.version, "-o", program, "./cmd/rouse")
	build.Env, build.Stderr = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.processor), os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	return notices(".", program)
}

// pack replaces the directory out, so that its checksums cover all that it holds.
func pack(source, out, version string, platforms []string, compile compiler) error {
	targets, err := parseTargets(version, platforms)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	scratch := filepath.Join(out, "building")
	if err := os.MkdirAll(scratch, 0o755); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var sums []byte
	for _, t := range targets {
		name := fmt.Sprintf("rouse_%s_%s_%s", t.version, t.system, t.processor)
		program, archiveName, archive := filepath.Join(scratch, "rouse"), name+".tar.gz", tarball
		if t.system == "windows" {
			program, archiveName, archive = program+".exe", name+".zip", zipped
		}
		thirdParty, err := compile(t, program)
		if err != nil {
			return fmt.Errorf("build %s: %w", name, err)
		}
		members, err := readMembers(name, program, filepath.Join(source, "LICENSE"), filepath.Join(source, "README.md"))
		if err != nil {
			return err
		}
		content, err := archive(append(members, member{name: path.Join(name, noticesFile), mode: 0o644, content: thirdParty}))
		if err == nil {
			err = os.WriteFile(filepath.Join(out, archiveName), content, 0o644)
		}
		if err != nil {
			return fmt.Errorf("write %s: %w", archiveName, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), archiveName)
		fmt.Println(filepath.Join(out, archiveName))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

func parseTargets(version string, platforms []string) (targets []target, err error) {
	if !validVersion.MatchString(version) {
		return nil, fmt.Errorf("the version %q is not like 1.2.3 or 1.2.3-rc.1", version)
	}
	if len(platforms) == 0 {
		return nil, errors.New("name at least one platform, such as linux/amd64")
	}
	for _, platform := range platforms {
		if !validPlatform.MatchString(platform) {
			return nil, fmt.Errorf("the platform %q is not like linux/amd64", platform)
		}
		system, processor, _ := strings.Cut(platform, "/")
		targets = append(targets, target{version, system, processor})
	}
	return targets, nil
}
