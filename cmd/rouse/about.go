package main

import (
	"fmt"

	"rouse/release"
	"rouse/server"
)

type schemaCommand struct{}

func (schemaCommand) Run() error {
	text, err := server.SDL()
	if err == nil {
		_, err = fmt.Print(text)
	}
	return err
}

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Print(release.Describe())
	return err
}
