package schema

import (
	"entgo.io/contrib/entgql"
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"

	"rouse/domain"
)

type Provider struct{ recordSchema }

func (Provider) Annotations() []schema.Annotation {
	return described("A model endpoint and its credential. It belongs to the installation.", connection,
		entgql.QueryField().Description("The installation's model providers."))
}

func (Provider) Fields() []ent.Field {
	return []ent.Field{
		field.String("name").Comment("Its name."),
		enumField("kind", domain.ProviderKind(""), "ProviderKind", "The protocol that it speaks."),
		field.String("base_url").Optional().Nillable().Comment("Where it is. Null means the vendor's own service.").Annotations(unfiltered),
		field.String("embedding_model").Optional().Nillable().
			Comment("Set on the one provider that embeds messages and facts.").Annotations(unfiltered),
		// At most one of these two is set.
		field.Bytes("sealed_key").Optional().Sensitive().Annotations(hidden),
		field.Bytes("sealed_oauth").Optional().Sensitive().Annotations(hidden),
	}
}

func (Provider) Edges() []ent.Edge {
	return []ent.Edge{edge.To("prices", ModelPrice.Type).Annotations(hidden, cascade)}
}

func (Provider) Policy() ent.Policy { return ownerManaged }

// ModelPrice overrides the built-in catalogue, in micro-dollars per million tokens.
type ModelPrice struct{ recordSchema }

func (ModelPrice) Annotations() []schema.Annotation { return []schema.Annotation{hidden} }

func (ModelPrice) Fields() []ent.Field {
	return []ent.Field{
		parentID("provider"),
		field.String("model").Immutable(),
		field.Int64("input"),
		field.Int64("output"),
		field.Int64("cache_read"),
		field.Int64("cache_write"),
	}
}

func (ModelPrice) Edges() []ent.Edge { return []ent.Edge{parent("provider", Provider.Type, "prices")} }

func (ModelPrice) Indexes() []ent.Index {
	return []ent.Index{index.Fields("provider_id", "model").Unique()}
}

func (ModelPrice) Policy() ent.Policy { return ownerManaged }
