package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// member is a file in an archive. Its mode and owner never come from the machine that builds it.
type member struct {
	name    string
	mode    fs.FileMode
	content []byte
}

func readMembers(dir, program string, documents ...string) (members []member, err error) {
	for _, file := range append([]string{program}, documents...) {
		m := member{name: path.Join(dir, filepath.Base(file)), mode: 0o644}
		if file == program {
			m.mode = 0o755
		}
		if m.content, err = os.ReadFile(file); err != nil {
			return nil, err
		}
		members = append(members, m)
	}
	return members, nil
}

func tarball(members []member) ([]byte, error) {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	archive := tar.NewWriter(packer)
	for _, m := range members {
		header := &tar.Header{Name: m.name, Mode: int64(m.mode), Size: int64(len(m.content)), ModTime: time.Now().Truncate(time.Second)}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(m.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), packer.Close())
	return out.Bytes(), err
}

func zipped(members []member) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(m.content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
