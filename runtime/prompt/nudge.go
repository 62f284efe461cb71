package prompt

import "rouse/domain"

// What the server tells an agent in the middle of a run.

func Steering(author, text string) string { panic("todo") }
func Reminder(m domain.Mode) string       { panic("todo") }
func Repetition() string                  { panic("todo") }
func WrapUp() string                      { panic("todo") }
func Notice(text string) string           { panic("todo") }
