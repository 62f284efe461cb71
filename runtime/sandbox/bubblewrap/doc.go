// Package bubblewrap confines a box with Linux namespaces, through the bwrap program.
package bubblewrap
