package batch

import "github.com/google/uuid"

// Map returns what f makes of each row, in order.
func Map[R, V any](rows []R, f func(R) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = f(row)
	}
	return values
}

// Key is the id that a column holds, or uuid.Nil if it is null.
func Key(id *uuid.UUID) uuid.UUID {
	if id == nil {
		return uuid.Nil
	}
	return *id
}

// Distinct returns keys without repeats, and without uuid.Nil.
func Distinct(keys []uuid.UUID) (distinct []uuid.UUID) {
	seen := map[uuid.UUID]bool{uuid.Nil: true}
	for _, key := range keys {
		if !seen[key] {
			seen[key], distinct = true, append(distinct, key)
		}
	}
	return distinct
}

// Many returns, for each key, the rows that have it, in the order that find gave them. No list is nil.
// find gets the distinct keys, and is not called if there are none.
func Many[T any](keys []uuid.UUID, keyOf func(T) uuid.UUID, find func([]uuid.UUID) ([]T, error)) ([][]T, error) {
	byKey := map[uuid.UUID][]T{}
	if wanted := Distinct(keys); len(wanted) > 0 {
		rows, err := find(wanted)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			byKey[keyOf(row)] = append(byKey[keyOf(row)], row)
		}
	}
	return Map(keys, func(key uuid.UUID) []T { return append([]T{}, byKey[key]...) }), nil
}

// One is Many for the first row of each key, which is nil if it has none.
func One[T any](keys []uuid.UUID, keyOf func(*T) uuid.UUID, find func([]uuid.UUID) ([]*T, error)) ([]*T, error) {
	lists, err := Many(keys, keyOf, find)
	return Map(lists, func(rows []*T) *T {
		if len(rows) == 0 {
			return nil
		}
		return rows[0]
	}), err
}
