// Package ptr reads optional values.
package ptr

// Value is the zero value for nil.
func Value[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}
