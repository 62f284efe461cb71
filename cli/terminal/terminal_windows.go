package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

const screenPath = "CONOUT$"

func discardInput(keyboard *os.File) error {
	return windows.FlushConsoleInputBuffer(windows.Handle(keyboard.Fd()))
}
