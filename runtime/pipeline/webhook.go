package pipeline

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/http"

	"github.com/google/uuid"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
)

const (
	// HookPrefix and a pipeline's id make the route of its webhook.
	HookPrefix  = "/hooks/"
	secretBytes = 32
)

// errUnsigned is the one answer to all who cannot sign, so that they learn nothing of which pipelines exist.
var errUnsigned = fault.New(fault.Unauthenticated, "no webhook here accepts this signature and timestamp")

// WebhookPath is nil for a pipeline with no WEBHOOK trigger.
func WebhookPath(p *ent.Pipeline) *string {
	if len(triggersOf(p, domain.TriggerWebhook)) == 0 {
		return nil
	}
	return new(HookPrefix + p.ID.String())
}

func secretPurpose(pipelineID uuid.UUID) string { return "pipeline webhook " + pipelineID.String() }

// RotateWebhookSecret returns a new secret, for an admin. A webhook accepts nothing until it has one.
func (s *Service) RotateWebhookSecret(ctx context.Context, id uuid.UUID) (string, error) {
	key := make([]byte, secretBytes)
	_, _ = rand.Read(key) // It never fails.
	err := s.withPipeline(ctx, id, domain.RoleAdmin, func(ctx context.Context, p *ent.Pipeline) error {
		if WebhookPath(p) == nil {
			return fault.New(fault.Conflict, "the pipeline has no WEBHOOK trigger")
		}
		return s.db.Pipeline.UpdateOneID(id).SetSealedWebhookSecret(s.secrets.Seal(key, secretPurpose(id))).Exec(ctx)
	})
	if err != nil {
		return "", err
	}
	return "whsec_" + base64.StdEncoding.EncodeToString(key), nil
}

// Deliver starts a pipeline for a request that is signed with its secret, and needs no viewer.
// A delivery that it has seen returns the first run. The run is nil if no trigger's condition holds.
func (s *Service) Deliver(ctx context.Context, pipelineID string, header http.Header, body []byte) (*ent.PipelineRun, error) {
	ctx = viewer.System(ctx)
	id, err := s.verify(ctx, pipelineID, header, body)
	if err != nil {
		return nil, err
	}
	delivery := header.Get(standardwebhooks.HeaderWebhookID)
	if err := check.Text(standardwebhooks.HeaderWebhookID, delivery, maxKeyBytes); err != nil {
		return nil, err
	}
	input, err := checkInput(body)
	if err != nil {
		return nil, err
	}
	var r *ent.PipelineRun
	var dropped bool
	err = s.withPipeline(ctx, id, domain.RoleAdmin, func(ctx context.Context, p *ent.Pipeline) (err error) {
		if !p.Enabled {
			return fault.New(fault.Conflict, "the pipeline's triggers are turned off")
		}
		r, dropped, err = s.fire(ctx, p, firing{kind: domain.TriggerWebhook, triggers: triggersOf(p, domain.TriggerWebhook), key: "webhook:" + delivery, input: input})
		return err
	})
	if err == nil && dropped {
		return nil, fault.New(fault.Conflict, "%s", ptr.Value(r.Failure))
	}
	return r, err
}

func (s *Service) verify(ctx context.Context, pipelineID string, header http.Header, body []byte) (uuid.UUID, error) {
	id, err := uuid.Parse(pipelineID)
	if err != nil {
		return id, errUnsigned
	}
	p, err := s.db.Pipeline.Get(ctx, id)
	if ent.IsNotFound(err) || err == nil && (len(p.SealedWebhookSecret) == 0 || WebhookPath(p) == nil) {
		return id, errUnsigned
	} else if err != nil {
		return id, err
	}
	key, err := s.secrets.Unseal(p.SealedWebhookSecret, secretPurpose(id))
	if err != nil {
		return id, err
	}
	hook, err := standardwebhooks.NewWebhookRaw(key)
	if err != nil || hook.Verify(body, header) != nil {
		return id, errUnsigned
	}
	return id, nil
}
