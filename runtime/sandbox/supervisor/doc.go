// Package supervisor runs a box's commands under one long-lived process, which
// is this binary started again, inside the sandbox if there is one.
//
// The server holds one end of a socket pair and the supervisor the other. When
// that socket closes, whether by Close or by the server's death, the supervisor
// kills everything below it and exits. Windows has Job objects instead.
package supervisor
