package batch

import (
	"context"
	"fmt"

	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"
)

// Link says which rows are a parent's. Its methods take a query of the rows that has
// the filter and the privacy rule, and run it for each parent within one statement.
type Link struct {
	// Parents is their table, and Column holds a parent's id.
	Parents, Column string
	// Through is the table that has Column if the rows do not. Its column Other holds a row's id.
	Through, Other string
}

// Page is which of each parent's rows to read. Ties in the order go by id, and a Limit of 0 means all.
type Page struct {
	Columns    []string
	OrderBy    string
	Descending bool
	Limit      int
}

// Count returns how many rows each parent has.
func (l Link) Count(ctx context.Context, driver dialect.Driver, rows *sql.Selector, parents []uuid.UUID) (map[uuid.UUID]int, error) {
	b := l.narrow(rows)
	b.WriteString("SELECT parent.id, (").Join(rows.Count()).WriteString(") FROM ").Ident(l.Parents).WriteString(" parent")
	whereParentIn(b, parents)
	counts := map[uuid.UUID]int{}
	return counts, forEach(ctx, driver, b, func(row sql.ColumnScanner) error {
		var parent uuid.UUID
		var count int
		err := row.Scan(&parent, &count)
		counts[parent] = count
		return err
	})
}

// Pages calls add with each row of each parent's page, in order. blank returns the destinations of a row's columns.
// The limit applies inside the search of each parent's index, where a window function would number all of its rows.
func (l Link) Pages(ctx context.Context, driver dialect.Driver, rows *sql.Selector, parents []uuid.UUID, page Page,
	blank func(columns []string) ([]any, error), add func(parent uuid.UUID, values []any) error,
) error {
	b := l.narrow(rows)
	order := []string{rows.C(page.OrderBy)}
	if page.OrderBy != "id" {
		order = append(order, rows.C("id"))
	}
	orderBy := func(columns ...string) {
		separator := " ORDER BY "
		for _, column := range columns {
			if b.WriteString(separator + column); page.Descending {
				b.WriteString(" DESC")
			}
			separator = ", "
		}
	}
	limit := func() {
		if page.Limit > 0 {
			// Postgres would sort all of a large parent's rows if it knew that the average one has fewer than this.
			b.WriteString(fmt.Sprintf(" LIMIT (SELECT %d)", page.Limit))
		}
	}

	b.WriteString("SELECT parent.id, ").IdentComma(rows.Columns(page.Columns...)...).WriteString(" FROM ").Ident(l.Parents).WriteString(" parent CROSS JOIN ")
	if b.Dialect() == dialect.Postgres {
		b.WriteString("LATERAL (").Join(rows)
		if l.Through == "" {
			orderBy(append([]string{rows.C(l.Column)}, order...)...)
		} else {
			orderBy(order...)
		}
		limit()
		b.WriteString(") ").Ident(rows.TableName())
		whereParentIn(b, parents)
	} else {
		// SQLite has no LATERAL, but keeps the order of a CROSS JOIN, and looks up the ids that a subquery gives.
		b.Ident(rows.TableName())
		whereParentIn(b, parents)
		b.WriteString(" AND " + rows.C("id") + " IN (").Join(rows.Select(rows.C("id")))
		orderBy(order...)
		limit()
		b.WriteString(")")
	}
	orderBy(order...)

	return forEach(ctx, driver, b, func(row sql.ColumnScanner) error {
		var parent uuid.UUID
		values, err := blank(page.Columns)
		if err != nil {
			return err
		}
		if err := row.Scan(append([]any{&parent}, values...)...); err != nil {
			return err
		}
		return add(parent, values)
	})
}

// Unindexed keeps a condition from choosing the index. SQLite has no statistics, and
// would follow a privacy rule through all the rows of the workspace for each parent.
func Unindexed(condition func(*sql.Selector)) func(*sql.Selector) {
	return func(rows *sql.Selector) {
		condition(rows.CollectPredicates())
		parts := rows.CollectedPredicates()
		rows.UncollectedPredicates().Where(sql.P(func(b *sql.Builder) {
			b.WriteString("(").Join(sql.And(parts...)).WriteString(") IS TRUE")
		}))
	}
}

// narrow keeps the rows of one parent, and returns a builder for the statement around them.
func (l Link) narrow(rows *sql.Selector) *sql.Builder {
	condition := rows.C(l.Column) + " = parent.id"
	switch {
	case l.Through != "":
		condition = fmt.Sprintf("%s IN (SELECT %s FROM %s WHERE %s = parent.id)", rows.C("id"), l.Other, l.Through, l.Column)
	case rows.Dialect() == dialect.Postgres:
		// Given an equality and a few large parents, Postgres walks the whole table by id for each small one.
		// With a range, and the column first in the order, only the parent's index is in order.
		condition = rows.C(l.Column) + " BETWEEN parent.id AND parent.id"
	}
	rows.Where(sql.ExprP(condition))
	b := new(sql.Builder)
	b.SetDialect(rows.Dialect())
	return b
}

func whereParentIn(b *sql.Builder, parents []uuid.UUID) {
	b.WriteString(" WHERE parent.id IN (").Args(Map(parents, func(id uuid.UUID) any { return id })...).WriteString(")")
}

func forEach(ctx context.Context, driver dialect.Driver, statement *sql.Builder, scan func(sql.ColumnScanner) error) error {
	if err := statement.Err(); err != nil {
		return err
	}
	var rows sql.Rows
	query, args := statement.Query()
	if err := driver.Query(ctx, query, args, &rows); err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
