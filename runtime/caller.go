package runtime

import (
	"encoding/json"
	"slices"
	"strings"

	"rouse/fault"
	"rouse/runtime/check"
	"rouse/runtime/exchange"
)

const (
	maxVariableBytes = 8 << 10
	callerPurpose    = "run caller"
)

// callerContext is what a message carries for its runs. Its JSON form, sealed, is a storage format.
type callerContext struct {
	GitIdentity *exchange.GitIdentityInput `json:"gitIdentity,omitempty"`
	Environment map[string]string          `json:"environment,omitempty"`
}

// sealCaller checks and encrypts what the message carries. It returns nil if that is nothing.
func (d *Dispatcher) sealCaller(input exchange.SendMessageInput) ([]byte, error) {
	if input.GitIdentity == nil && len(input.Environment) == 0 {
		return nil, nil
	}
	carried := callerContext{Environment: map[string]string{}}
	if given := input.GitIdentity; given != nil {
		name, err := check.Name("gitIdentity.name", given.Name)
		if err != nil {
			return nil, err
		}
		email, err := check.Email("gitIdentity.email", given.Email)
		if err != nil {
			return nil, err
		}
		carried.GitIdentity = &exchange.GitIdentityInput{Name: name, Email: email}
	}
	for _, variable := range input.Environment {
		if !slices.Contains(d.settings.CallerEnv, variable.Name) {
			return nil, fault.New(fault.Forbidden, "a message cannot set %.100q; the server allows [%s], and its owner can add more with --caller-env",
				variable.Name, strings.Join(d.settings.CallerEnv, ", "))
		}
		if err := check.Text(variable.Name, variable.Value, maxVariableBytes); err != nil {
			return nil, err
		}
		carried.Environment[variable.Name] = variable.Value
	}
	plain, err := json.Marshal(carried)
	return d.parts.Secrets.Seal(plain, callerPurpose), err
}

func (d *Dispatcher) unsealCaller(sealed []byte) (carried callerContext, err error) {
	if len(sealed) == 0 {
		return carried, nil
	}
	plain, err := d.parts.Secrets.Unseal(sealed, callerPurpose)
	if err == nil {
		err = json.Unmarshal(plain, &carried)
	}
	return carried, err
}
